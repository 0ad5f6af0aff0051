foreach name : ['clusters', 'gestures', 'learn', 'shadow', 'untidy', 'writes']
  test('learn-' + name, executable('test_' + name, 'test_' + name + '.c', dependencies: support),
    protocol: 'tap', timeout: 600)
endforeach
