<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/rpav">
    <file>index.html</file>
    <file>app.js</file>
    <file>app.css</file>
    <file>rpav-agent.exe</file>
    <file>docs/openapi.yaml</file>
    <file>packaging/rpav.svg</file>
    <file>demo/settings/fonts.conf</file>
    <file>demo/sheets/receipts-shown.csv</file>
    <file>demo/tour/Recettes.eqz</file>
    <file>demo/tour/dark.qss</file>
    <file>demo/tour/eqonomize.conf</file>
    <file>demo/tour/openbox.xml</file>
    <file>demo/tour/rows.csv</file>
  </gresource>
</gresources>
