beatfall_module(screens USES session history library input video skin)
beatfall_list_files(screens scene_list.h _names)
