pages = custom_target('pages',
  output: ['index.html', 'app.js', 'app.css'],
  depfile: 'pages.d',
  command: [files('../../scripts/pages'), '@OUTDIR@', '@DEPFILE@', '@OUTPUT0@'])
resources = custom_target('resources',
  input: 'resources.xml',
  output: 'resources.c',
  depends: [pages, agent_program],
  depfile: 'resources.d',
  command: [find_program('glib-compile-resources'), '--generate-source', '--target=@OUTPUT@',
    '--dependency-file=@DEPFILE@', '--sourcedir=@OUTDIR@',
    '--sourcedir=' + meson.project_build_root(),
    '--sourcedir=' + meson.project_source_root(), '@INPUT@'])

server_needs = [fleet, learn, dependency('libsoup-3.0')]
server = declare_dependency(
  dependencies: server_needs,
  link_whole: static_library('server', resources,
    'accounts.c', 'admission.c', 'agents.c', 'captures.c', 'demo.c', 'demo_clerk.c',
    'demonstrations.c', 'dispatch.c', 'embeddings.c', 'exchange.c', 'gate.c', 'health.c', 'job.c',
    'job_commands.c', 'jobs.c', 'launch.c', 'lines.c', 'listening.c', 'metrics.c', 'models.c',
    'monitor.c', 'pulls.c', 'queue.c', 'queue_metrics.c', 'review.c', 'routes.c', 'row_metrics.c',
    'screens.c', 'selector.c', 'server.c', 'switchboard.c', 'uploads.c', 'workflows.c',
    dependencies: server_needs))
