test('models-dialects', executable('test_dialects', 'test_dialects.c', dependencies: models),
  protocol: 'tap')
executable('resize', 'resize.c', dependencies: models, build_by_default: false)
