beatfall_module(screens USES play history library input video bga skin PACKAGES gio-2.0)
beatfall_list_files(screens scene_list.h _names)
