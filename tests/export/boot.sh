#!/bin/sh
# boot.sh IMAGE SECONDS [FS-UAE OPTION...]: boots an exported ROM or disk on FS-UAE, as an A500
# unless an option says otherwise, and prints the player's report. It fails if the report has not
# ended after so many seconds.
set -eu

image=$(realpath "$1")
deadline=$(($(date +%s) + $2))
shift 2
case $image in
    *.rom) medium=kickstart_file ;;
    *) medium=floppy_drive_0 ;; # the built-in AROS boots it
esac

work=$(mktemp -d)
: > "$work/serial"
HOME=$work SDL_VIDEODRIVER=${SDL_VIDEODRIVER:-offscreen} ALSOFT_DRIVERS=null LP_NUM_THREADS=0 \
    fs-uae --base_dir="$work" "--$medium=$image" --serial_port="$work/serial" --stdout=1 \
    --uae_collision_level=full --uae_sound_output=interrupts --warp_mode=1 --floppy_drive_speed=0 \
    --window_width=160 --window_height=128 --bsdsocket_library=0 --network_card=0 "$@" \
    > "$work/log" 2>&1 &
emulator=$!

# FS-UAE never exits by itself.
trap 'kill -KILL $emulator 2> /dev/null || :; wait; rm -rf "$work"' EXIT
trap 'exit 1' INT TERM

# AROS writes its own log before the plan.
print_report() {
    LC_ALL=C sed -n '/^1\.\.[0-9]*$/,$p' "$work/serial"
}

until grep -aq '^[0-9]* passed, [0-9]* failed$' "$work/serial"; do
    if [ "$(date +%s)" -gt "$deadline" ] || ! kill -0 $emulator 2> /dev/null; then
        print_report
        tail "$work/log" >&2
        echo "$image: the report did not end" >&2
        exit 1
    fi
    sleep 0.5
done
print_report
