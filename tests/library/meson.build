test('library-agents', executable('test_agents', 'test_agents.c', dependencies: library),
  protocol: 'tap')
