# What is installed beside the program. The pages are compiled into it.
share = get_option('datadir')
manual = share / 'doc/rpav'
# systemd looks in lib, whatever the libdir.
units = 'lib/systemd/system'
paths = {'program': get_option('prefix') / get_option('bindir') / 'rpav'}

configure_file(input: 'rpav.desktop.in', output: '@BASENAME@', configuration: paths,
  install_dir: share / 'applications')
install_data('rpav.svg', install_dir: share / 'icons/hicolor/scalable/apps')

custom_target(output: 'rpav.1', capture: true,
  command: [find_program('manual-page'), rpav, get_option('prefix') / manual],
  install: true, install_dir: get_option('mandir') / 'man1')
install_data('completion.bash', rename: 'rpav', install_dir: share / 'bash-completion/completions')

foreach unit : ['rpav-serve.service.in', 'rpav-worker@.service.in']
  configure_file(input: 'systemd' / unit, output: '@BASENAME@', configuration: paths,
    install_dir: units)
endforeach
install_data('systemd/confinement.conf', install_dir: units / 'rpav-.service.d')
install_data('systemd/account.conf', rename: 'rpav.conf', install_dir: 'lib/sysusers.d')
install_data('systemd/folders.conf', rename: 'rpav.conf', install_dir: 'lib/tmpfiles.d')

install_data('../README.md', install_dir: manual)
install_subdir('../docs', install_dir: manual)
install_subdir('../examples', install_dir: manual)
install_subdir('../grounding', install_dir: share / 'rpav',
  exclude_directories: '__pycache__', exclude_files: '__init__.py')
