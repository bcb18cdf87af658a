beatfall_module(screens USES play history library input video skin)
beatfall_list_files(screens scene_list.h _names)
