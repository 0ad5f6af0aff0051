test('models-dialects', executable('test_dialects', 'test_dialects.c', dependencies: models),
  protocol: 'tap')
executable('resize', 'resize.c', dependencies: models, build_by_default: false)
test('models-adapters', executable('test_adapters', 'test_adapters.c', dependencies: local_models),
  protocol: 'tap')
