target_link_libraries(screens_helpers PUBLIC simulation)
foreach(test test_coach test_evening test_forget_screen test_history_screen test_playing test_settings_pages)
    add_dependencies(${test} beatfall)
endforeach()
if(WIN32) # see threads_windows.c
    foreach(call g_thread_new g_cond_wait g_cond_signal g_cond_broadcast)
        target_link_options(screens_helpers PUBLIC -Wl,--wrap=${call},--undefined=__wrap_${call})
    endforeach()
else()
    target_compile_definitions(screens_helpers PRIVATE _GNU_SOURCE) # for RUSAGE_THREAD
endif()
beatfall_link_packages(test_evening libarchive gio-2.0)
