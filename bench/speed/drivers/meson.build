speed_drivers = []
foreach name : ['events', 'grab', 'read', 'refind']
  speed_drivers += executable(name, name + '.c', 'driver.c',
    dependencies: [library, record],
    build_by_default: false)
endforeach
alias_target('speed_drivers', speed_drivers)
