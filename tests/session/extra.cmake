foreach(program test_seek test_song_sounds)
    target_link_libraries(${program} PUBLIC audio_helpers)
    target_include_directories(${program} PRIVATE audio)
endforeach()
if(BEATFALL_SANITIZE STREQUAL thread)
    target_sources(test_live_keys PRIVATE session/thread_sanitizer/glib_locks.c)
    target_link_options(test_live_keys PRIVATE
        -Wl,--wrap=g_mutex_lock,--wrap=g_mutex_unlock,--wrap=g_cond_wait)
endif()
