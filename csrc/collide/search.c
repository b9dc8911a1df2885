/* One against many: finding which object was hit, by boxes, by masks, or by BZERO and then boxes.
 */
#include "bitmap.h"
#include "scratch.h"

static bool object_boxes_meet(const BlitrefObject *a, const BlitrefObject *b)
{
    return spans_meet((int64_t)a->x + a->box.x, a->box.width, (int64_t)b->x + b->box.x,
                      b->box.width) &&
           spans_meet((int64_t)a->y + a->box.y, a->box.height, (int64_t)b->y + b->box.y,
                      b->box.height);
}

/* Takes the next object in use off the front of `rest`; NULL at the end. */
static const BlitrefObject *take(BlitrefGroup *rest)
{
    while (rest->count > 0 || rest->list) {
        const BlitrefObject *object;
        if (rest->count > 0) {
            object = rest->table++;
            rest->count--;
        } else {
            object = rest->list;
            rest->list = object->next;
        }
        if (object->mask) {
            return object;
        }
    }
    return NULL;
}

static bool list_loops(const BlitrefObject *list)
{
    const BlitrefObject *slow = list;
    for (const BlitrefObject *fast = list; fast && fast->next;) {
        slow = slow->next;
        fast = fast->next->next;
        if (fast == slow) {
            return true;
        }
    }
    return false;
}

/* Empties `found`, and says whether the search can go ahead. */
static bool begin(const BlitrefGroup *group, BlitrefFound *found)
{
    if (!found) {
        return false;
    }
    *found = (BlitrefFound){0};
    return group && (group->table || group->count == 0) && !list_loops(group->list);
}

static void search_boxes(const BlitrefObject *probe, BlitrefGroup rest, BlitrefFound *found)
{
    for (const BlitrefObject *object = take(&rest); object; object = take(&rest)) {
        found->box_tests++;
        if (object_boxes_meet(probe, object)) {
            found->hit = object;
            return;
        }
    }
}

BlitrefStatus blitref_find_by_box(BlitrefBox box, const BlitrefGroup *group, BlitrefFound *found)
{
    if (!begin(group, found)) {
        return BLITREF_BAD_ARGUMENT;
    }
    search_boxes(&(BlitrefObject){.box = box}, *group, found);
    return BLITREF_OK;
}

BlitrefStatus blitref_find_by_plane(const BlitrefChip *chip, const BlitrefBitmap *plane,
                                    const BlitrefObject *probe, const BlitrefGroup *group,
                                    BlitrefFound *found)
{
    if (!begin(group, found) || !probe) {
        return BLITREF_BAD_ARGUMENT;
    }
    const BlitrefStatus status =
        blitref_mask_test(chip, plane, probe->mask, probe->x, probe->y, &found->touched);
    if (found->touched) {
        search_boxes(probe, *group, found);
    }
    return status;
}

static BlitrefStatus check_masks(const BlitrefChip *chip, BlitrefGroup rest)
{
    BlitrefStatus status = BLITREF_OK;
    for (const BlitrefObject *object = take(&rest); object; object = take(&rest)) {
        status = first_error(status, blitref_bitmap_check(chip, object->mask, BITMAP_MASK));
    }
    return status;
}

BlitrefStatus blitref_find_by_mask(const BlitrefChip *chip, const BlitrefScratch *scratch,
                                   int32_t x, int32_t y, const BlitrefGroup *group,
                                   BlitrefFound *found)
{
    if (!begin(group, found)) {
        return BLITREF_BAD_ARGUMENT;
    }
    const BlitrefStatus status =
        first_error(blitref_scratch_check_loaded(chip, scratch), check_masks(chip, *group));
    if (status != BLITREF_OK) {
        return status;
    }
    BlitrefGroup rest = *group;
    for (const BlitrefObject *object = take(&rest); object; object = take(&rest)) {
        found->box_tests++; /* the one that spares the blit for masks far apart */
        if (blitref_scratch_meets(chip, scratch, object->mask, (int64_t)object->x - x,
                                  (int64_t)object->y - y)) {
            found->hit = object;
            break;
        }
    }
    return BLITREF_OK;
}
