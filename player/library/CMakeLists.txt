beatfall_module(library
    PUBLIC catalog.h chances.h daily_tour.h ladder.h stage_ratings.h tonight.h
           chart_download.h chart_query.h favourites.h install/install.h library.h library_config.h library_path.h
           listing.h own_courses.h scan.h score_charts.h table.h table_store.h
    USES chart db net platform
    EXCLUDE "_module\\.c$")
beatfall_loadable_module(library install/archive_module.c libarchive)
target_compile_definitions(library PRIVATE BEATFALL_VERSION="${PROJECT_VERSION}")
