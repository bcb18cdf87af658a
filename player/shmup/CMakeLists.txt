beatfall_module(shmup USES chart PACKAGES zlib libzstd)
if(NOT BEATFALL_SANITIZE)
    target_compile_options(shmup PRIVATE -O3)
endif()
