<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="circuit" tilewidth="32" tileheight="32" tilecount="32" columns="8">
 <image source="circuit.png" width="256" height="128"/>
 <tile id="16" probability="0.08"/>
 <tile id="17" probability="0.08"/>
 <tile id="18" probability="0.08"/>
 <tile id="19" probability="0.08"/>
 <tile id="20" probability="0.08"/>
 <tile id="21" probability="0.08"/>
 <tile id="22" probability="0.08"/>
 <tile id="23" probability="0.08"/>
 <tile id="24" probability="0.04">
  <animation>
   <frame tileid="24" duration="200"/>
   <frame tileid="25" duration="200"/>
   <frame tileid="26" duration="200"/>
   <frame tileid="27" duration="200"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="ground" type="corner" tile="-1">
   <wangcolor name="low" color="#24647a" tile="0" probability="1"/>
   <wangcolor name="high" color="#6c98ac" tile="15" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="2" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="4" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="6" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="7" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="10" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="11" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="12" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="14" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="15" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="16" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="20" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="21" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="22" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="23" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="24" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
