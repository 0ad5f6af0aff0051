test('base', executable('test_base', 'test_base.c', dependencies: base), protocol: 'tap')
test('pattern', executable('test_pattern', 'test_pattern.c', dependencies: base), protocol: 'tap')
test('notation', executable('test_notation', 'test_notation.c', dependencies: base),
  protocol: 'tap')
test('pixels', executable('test_pixels', 'test_pixels.c', dependencies: base), protocol: 'tap')
