foreach name : [
  'changes',
  'context',
  'echo',
  'embedding',
  'element_patches',
  'element_rules',
  'elements',
  'labels',
  'local_models',
  'marks',
  'meaning',
  'memory',
  'passes',
  'sums',
  'toggles',
  'votes',
]
  test('vision-' + name, executable('test_' + name, 'test_' + name + '.c', dependencies: support),
    protocol: 'tap', timeout: 600)
endforeach

executable('top_ten', 'top_ten.c', dependencies: vision)
executable('local_probe', 'local_probe.c', dependencies: [support, library])
