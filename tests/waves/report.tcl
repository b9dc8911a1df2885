# Run by GTKWave: prints each trace that it shows with its text at the marker, and quits.
# A view without a marker gets one in the middle of the window.
set left [gtkwave::getWindowStartTime]
set right [gtkwave::getWindowEndTime]
set marker [gtkwave::getMarker]
if {$marker < 0} {
    puts "no marker"
    gtkwave::setMarker [expr {($left + $right) / 2}]
} elseif {$left < $marker && $marker < $right} {
    puts "marker in sight"
}
foreach name [gtkwave::getDisplayedSignals] {
    puts "$name = [gtkwave::getTraceValueAtMarkerFromName $name]"
}
gtkwave::/File/Quit
