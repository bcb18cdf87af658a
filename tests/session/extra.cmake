foreach(program test_seek test_take_over test_song_sounds test_strike_sounds)
    target_link_libraries(${program} PUBLIC audio_helpers)
    target_include_directories(${program} PRIVATE audio)
endforeach()

add_library(glib_locks OBJECT EXCLUDE_FROM_ALL session/thread_sanitizer/glib_locks.c)
beatfall_link_packages(glib_locks PRIVATE glib-2.0)
if(BEATFALL_SANITIZE STREQUAL thread)
    target_link_libraries(test_live_keys PRIVATE glib_locks)
    target_link_options(test_live_keys PRIVATE
        -Wl,--wrap=g_mutex_lock,--wrap=g_mutex_unlock,--wrap=g_cond_wait)
endif()
