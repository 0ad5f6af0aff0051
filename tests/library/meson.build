test('library-agents',
  executable('test_agents', 'test_agents.c', '../store/scratch.c', dependencies: library),
  protocol: 'tap')
