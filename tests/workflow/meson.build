sample = import('fs').copyfile('every_step.json')
test('workflow-format', executable('test_format', 'test_format.c', dependencies: support),
  depends: sample, protocol: 'tap', timeout: 600)
test('workflow-whereabouts',
  executable('test_whereabouts', 'test_whereabouts.c', dependencies: support),
  protocol: 'tap', timeout: 600)
