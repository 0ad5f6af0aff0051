test('run-batch', executable('test_batch', 'test_batch.c', dependencies: support), protocol: 'tap')
test('run', executable('test_run', 'test_run.c', 'office.c', dependencies: support),
  protocol: 'tap', timeout: 900)
test('run-steps', executable('test_steps', 'test_steps.c', 'office.c', dependencies: support),
  protocol: 'tap', timeout: 900)
test('run-work', executable('test_work', 'test_work.c', 'office.c', dependencies: support),
  protocol: 'tap', timeout: 900)
