beatfall_module(app USES platform session input video skin)
