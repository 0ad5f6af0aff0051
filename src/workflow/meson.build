workflow_needs = [locate, screen, store]
workflow = declare_dependency(
  dependencies: workflow_needs,
  link_with: static_library('workflow',
    'autonomy.c', 'deeds.c', 'describe.c', 'diff.c', 'file.c', 'from_json.c', 'influence.c',
    'link.c', 'parser.c', 'passages.c', 'question.c', 'question_json.c', 'rename.c', 'reteach.c',
    'secrets.c', 'soundness.c', 'step_from_json.c', 'steps.c', 'to_json.c', 'variables.c',
    'whereabouts.c', 'workflow.c',
    dependencies: workflow_needs))
