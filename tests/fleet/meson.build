test('fleet-calendar', executable('test_calendar', 'test_calendar.c', dependencies: fleet),
  protocol: 'tap')
test('fleet-keeper',
  executable('test_keeper', 'test_keeper.c', '../store/scratch.c', dependencies: fleet),
  protocol: 'tap')
