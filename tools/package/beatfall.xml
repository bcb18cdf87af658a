<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-bms">
    <comment>BMS chart</comment>
    <sub-class-of type="text/plain"/>
    <icon name="beatfall"/>
    <glob pattern="*.bms"/>
    <glob pattern="*.bme"/>
    <glob pattern="*.bml"/>
    <glob pattern="*.pms"/>
  </mime-type>
  <mime-type type="application/x-bmson">
    <comment>bmson chart</comment>
    <sub-class-of type="application/json"/>
    <icon name="beatfall"/>
    <glob pattern="*.bmson"/>
  </mime-type>
  <mime-type type="text/x-beatfall-stage">
    <comment>Beatfall shmup stage</comment>
    <sub-class-of type="text/plain"/>
    <icon name="beatfall"/>
    <glob pattern="*.stage"/>
  </mime-type>
</mime-info>
