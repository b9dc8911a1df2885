// A Yosys techmap rule. ABC knows no covers, but a cover is reached exactly if the assertion of
// its opposite fails.
module \$cover (input wire A, EN);
  \$assert _TECHMAP_REPLACE_ (.A(!A), .EN(EN));
endmodule
