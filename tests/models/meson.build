test('models-dialects', executable('test_dialects', 'test_dialects.c', dependencies: models),
  protocol: 'tap')
