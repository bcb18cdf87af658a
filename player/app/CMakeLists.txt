beatfall_module(app USES session input video skin)
