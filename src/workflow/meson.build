workflow_needs = [locate, screen, store]
workflow = declare_dependency(
  dependencies: workflow_needs,
  link_with: static_library('workflow', 'describe.c', 'from_json.c', 'to_json.c',
    'whereabouts.c', 'workflow.c',
    dependencies: workflow_needs))
