foreach name : ['cases', 'dialects', 'limits', 'results']
  test('sheet-' + name,
    executable('test_' + name, 'test_' + name + '.c', 'reading.c', dependencies: sheet),
    protocol: 'tap', timeout: 120)
endforeach
