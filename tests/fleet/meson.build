test('fleet-calendar', executable('test_calendar', 'test_calendar.c', dependencies: fleet),
  protocol: 'tap')
