beatfall_module(shmup
    PUBLIC art.h autopilot.h bulletml/bulletml.h bulletml/trial.h captions.h dodge.h field.h generate.h map/map_walk.h
           map/tile_map.h outline.h plan.h rating.h review.h scenery.h shmup.h stage.h striker.h trace.h view.h xml.h
    USES chart rules
    PACKAGES zlib libzstd)
if(NOT BEATFALL_SANITIZE)
    target_compile_options(shmup PRIVATE -O3)
endif()
