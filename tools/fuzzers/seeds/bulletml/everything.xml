<?xml version="1.0"?>
<bulletml type="horizontal">
 <action label="top">
  <repeat><times>3+$rank*4</times><action>
   <fireRef label="seed"><param>20*($rand-0.5)</param></fireRef>
   <wait>4</wait>
  </action></repeat>
  <actionRef label="top"/>
 </action>
 <action label="top2"><wait>50</wait><vanish/></action>
 <fire label="seed">
  <direction type="sequence">$1</direction>
  <speed type="relative">1</speed>
  <bulletRef label="pod"><param>-$1/2</param><param>8</param></bulletRef>
 </fire>
 <bullet label="pod">
  <action>
   <changeSpeed><speed>0.2</speed><term>$2</term></changeSpeed>
   <changeDirection><direction type="aim">$1</direction><term>6</term></changeDirection>
   <accel><horizontal type="sequence">0.1</horizontal><vertical>1</vertical><term>5</term></accel>
   <wait>$2</wait>
  </action>
  <action><fire><direction type="absolute">90</direction><bullet/></fire><vanish/></action>
 </bullet>
</bulletml>
