test('locate', executable('test_locate', 'test_locate.c', dependencies: support),
  protocol: 'tap', timeout: 600)
