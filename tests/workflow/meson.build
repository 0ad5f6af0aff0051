configure_file(input: 'every_step.json', output: 'every_step.json', copy: true)
test('workflow-format', executable('test_format', 'test_format.c', dependencies: support),
  protocol: 'tap', timeout: 600)
test('workflow-whereabouts',
  executable('test_whereabouts', 'test_whereabouts.c', dependencies: support),
  protocol: 'tap', timeout: 600)
