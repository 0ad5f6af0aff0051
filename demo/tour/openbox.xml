<?xml version="1.0"?>
<!-- A click focuses and raises, and a title bar can be dragged; no key belongs to the window manager. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme>
    <name>Clearlooks</name>
    <titleLayout>LIMC</titleLayout>
    <font place="ActiveWindow"><size>10</size><weight>bold</weight></font>
    <font place="InactiveWindow"><size>10</size><weight>bold</weight></font>
  </theme>
  <desktops><number>1</number></desktops>
  <placement><policy>Smart</policy><center>yes</center></placement>
  <resize><popupShow>Never</popupShow></resize>
  <mouse>
    <context name="Client Titlebar">
      <mousebind button="Left" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
    </context>
    <context name="Titlebar">
      <mousebind button="Left" action="Drag"><action name="Move"/></mousebind>
    </context>
    <context name="Close">
      <mousebind button="Left" action="Click"><action name="Close"/></mousebind>
    </context>
  </mouse>
</openbox_config>
