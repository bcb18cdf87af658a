beatfall_module(base USES m PACKAGES gio-2.0 gmodule-no-export-2.0 gmime-3.0 nettle)
target_link_libraries(base PRIVATE platform) # which chart, rules and shmup must not see
