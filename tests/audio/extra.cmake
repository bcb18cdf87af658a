# test_audio_callback counts calls to these.
foreach(lock g_mutex_lock g_rec_mutex_lock g_rw_lock_reader_lock g_rw_lock_writer_lock
             g_async_queue_push g_async_queue_try_pop pthread_mutex_lock)
    target_link_options(test_audio_callback PRIVATE -Wl,--wrap=${lock})
endforeach()

target_compile_definitions(test_audio_device PRIVATE MOCK_RTKIT="${PROJECT_BINARY_DIR}/bin/mock_rtkit")
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_dependencies(test_audio_device mock_rtkit)
endif()
