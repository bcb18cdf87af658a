<world>
<tilerow><tilecol>0</tilecol><tilecol>5</tilecol></tilerow>
<tilerow><tilecol>2</tilecol><tilecol>1</tilecol></tilerow>
</world>
