<?xml version="1.0"?>
<bulletml>
  <action label="top">
    <repeat><times>12</times><action>
      <fire><direction type="sequence">23 + 9 * $rand</direction><speed>1.2</speed><bullet/></fire>
      <wait>4</wait>
    </action></repeat>
  </action>
</bulletml>
