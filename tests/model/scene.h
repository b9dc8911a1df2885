/* A display in plain numbers, the registers that make it, and its collisions pixel by pixel. */
#ifndef MODEL_SCENE_H
#define MODEL_SCENE_H

#include <blitref/collision.h>

enum {
    SCENE_MOST_HEIGHT = 8,
    SCENE_SPRITE_LISTS = 0x1000, /* an address, like the next */
    SCENE_PLANES = 0x2000,
    SCENE_RAM_BYTES = 0x4000,
};

typedef struct {
    int x, top, height;
    uint16_t data[SCENE_MOST_HEIGHT], datb[SCENE_MOST_HEIGHT];
} SceneSprite;

typedef struct {
    int left, right, top, bottom; /* the window */
    int ddfstrt, ddfstop;
    int planes;
    int scroll[2], modulo[2]; /* of the odd and the even planes */
    bool hires, dual, plane_dma;
    bool sprite_dma; /* without it, each sprite's first row is written to its registers */
    uint16_t clxcon;
    SceneSprite sprites[BLITREF_SPRITES];
} Scene;

uint32_t scene_plane_address(int plane);

/* Resets the unit, writes its registers, and puts the sprites' lists into RAM. */
void scene_set_up(const Scene *scene, BlitrefCollision *unit, const BlitrefRam *ram);

BlitrefLineHits scene_line_hits(const Scene *scene, const BlitrefRam *ram, int y);

#endif
