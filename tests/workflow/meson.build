sample = import('fs').copyfile('every_step.json')
test('workflow-format', executable('test_format', 'test_format.c', dependencies: support),
  depends: sample, protocol: 'tap', timeout: 600)
foreach name : ['autonomy', 'versions', 'whereabouts']
  test('workflow-' + name, executable('test_' + name, 'test_' + name + '.c', dependencies: support),
    protocol: 'tap', timeout: 600)
endforeach
test('workflow-questions', executable('test_questions', 'test_questions.c', dependencies: support),
  protocol: 'tap')
