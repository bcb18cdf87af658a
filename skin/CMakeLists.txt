beatfall_module(skin
    PUBLIC check.h draw_list.h host.h lr2/import.h names.h reference.h scene.h skin.h
    USES base)
