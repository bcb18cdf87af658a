beatfall_module(skin
    PUBLIC beatoraja/pack.h bmfont.h catalog.h check.h draw_list.h host.h lr2/import.h names.h reference.h scene.h skin.h
    USES base
    PACKAGES lua5.2)
