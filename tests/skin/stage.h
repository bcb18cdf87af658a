// A small scene and a pretend renderer on which to try skins.
#pragma once

#include "skin/skin.h"

extern const SkinScene STAGE_SCENE;

// Its pictures are text files that hold their size, such as "64x32", and each letter is half an
// em wide.
SkinSetup stage_setup(void);

typedef struct Stage Stage;

// The state that `words` describe, as a shell would split them:
//   auto  judge=0.2  gauge=80  title="A song"  key_on[3]=0  bga=128x64  density=1,2,3
//   songs=COUNT,SELECTED,SLIDE  pointer=X,Y  bar=POSITION
//   note=LANE,POSITION  mine=LANE,POSITION  long=LANE,POSITION,END  held=LANE,POSITION,END
//   cn=LANE,POSITION,END  hcn=LANE,POSITION,END,RECOVERING  kinds[2]=1,2,3
Stage *stage_new(const char *words);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

const SkinState *stage_state(const Stage *stage);

// How often a row has been asked for its pictures.
int stage_banners_asked(const Stage *stage);

// A line for each item, which leaves out what is at its default.
char *describe_draw_list(const DrawList *list);

// Draws a frame and describes it.
char *stage_draw(Skin *skin, const char *words);
