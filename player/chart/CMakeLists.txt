beatfall_module(chart USES base PACKAGES jansson libcjson
    PUBLIC chart.h chart_files.h chart_pack.h encoding_choices.h json_text.h scroll_index.h
           sorted_search.h tempo_map.h)
if(NOT BEATFALL_SANITIZE)
    target_compile_options(chart PRIVATE -O3)
endif()
