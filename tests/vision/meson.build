foreach name : [
  'changes',
  'context',
  'labels',
  'marks',
  'meaning',
  'toggles',
  'votes',
]
  test('vision-' + name, executable('test_' + name, 'test_' + name + '.c', dependencies: support),
    protocol: 'tap', timeout: 600)
endforeach
