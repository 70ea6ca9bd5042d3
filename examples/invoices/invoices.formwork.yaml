# The invoices and their labels are made up. See README.md.
formwork: 1
title: Invoices
model: claude-sonnet-5-5
adapt: true # the API takes neither open objects nor `ge=1`
schema: billing/models.py#Invoice
system: |
  You read supplier invoices.
messages:
  - role: user
    content: "Extract this invoice. {{note}}"
cases: invoices.csv
match:
  supplier.name: loose # letterheads are often in capitals
  tax: { within: 0.01 }
  lines: any-order
checks:
  Lines add up: $abs($sum(lines.amount) + tax - total) < 0.01
