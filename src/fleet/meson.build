fleet_needs = [library, dependency('libsoup-3.0')]
fleet = declare_dependency(
  dependencies: fleet_needs,
  link_with: static_library('fleet',
    'calendar.c', 'cron.c', 'folders.c', 'hours.c', 'intake.c', 'keeper.c', 'new_rows.c', 'schedules.c', 'shift.c',
    'terms.c', 'ticker.c', 'webhook.c',
    dependencies: fleet_needs))
