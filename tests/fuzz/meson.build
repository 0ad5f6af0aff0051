# Only scripts/fuzz builds these, with clang. Other builds list them, for clang-tidy.
json_mutator = declare_dependency(
  link_whole: static_library('json_mutator', 'json_mutator.c', dependencies: base,
    build_by_default: false))
agent = declare_dependency(link_with: agent_under_test, include_directories: agent_headers,
  dependencies: agent_needs)
# The target's own functions are kept, though the store's files that define them are linked too.
own_store = declare_dependency(link_args: '-Wl,--allow-multiple-definition')

foreach name, needs : {
  'address': [agent, store],
  'alphabet': [local_models],
  'answer': [models],
  'calendar': [fleet],
  'chord': [screen],
  'csv': [sheet],
  'events': [record, json_mutator],
  'listener': [screen],
  'notation': [vision],
  'passage': [workflow],
  'pattern': [base],
  'reply': [workflow, json_mutator],
  'request': [server, json_mutator],
  'rows': [sheet, json_mutator],
  'settings': [models, local_models, json_mutator, own_store],
  'spec': [screen],
  'stored': [run, json_mutator],
  'tokenizer': [local_models, json_mutator],
  'wire': [agent, base],
  'workbook': [sheet],
  'workflow': [workflow, json_mutator],
}
  executable('fuzz_' + name, 'fuzz_@0@.c'.format(name), dependencies: needs,
    link_args: '-fsanitize=fuzzer', build_by_default: false)
endforeach
