sheet_needs = [base, cc.find_library('csv', has_headers: 'csv.h'), dependency('xlsxwriter')]
sheet = declare_dependency(
  dependencies: sheet_needs,
  link_with: static_library('sheet',
    'cell.c', 'checks.c', 'contents.c', 'converter.c', 'display.c', 'file.c', 'given.c', 'layout.c',
    'reading.c', 'records.c', 'results.c', 'sheet.c', 'workbook.c',
    dependencies: sheet_needs))
