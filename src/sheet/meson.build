sheet_needs = [base, cc.find_library('csv', has_headers: 'csv.h')]
sheet = declare_dependency(
  dependencies: sheet_needs,
  link_with: static_library('sheet',
    'cell.c', 'checks.c', 'file.c', 'layout.c', 'records.c', 'sheet.c',
    dependencies: sheet_needs))
