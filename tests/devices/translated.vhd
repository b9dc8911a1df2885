-- Each thing that GHDL 2.0 writes wrongly as Verilog, and some that it writes rightly.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity translated is
  port (
    clk  : in  std_logic;
    a, b : in  signed(15 downto 0);
    trip : in  unsigned(15 downto 0);
    y    : out std_logic_vector(32 * 40 - 1 downto 0));
end entity;

architecture rtl of translated is
  subtype result is signed(39 downto 0);
  type results is array (natural range <>) of result;
  type words is array (natural range <>) of signed(15 downto 0);
  constant rom : words(0 to 15) := (x"0001", x"8002", x"0003", x"0004", others => x"fff0");

  signal r                 : results(0 to 31);
  signal wide              : result;
  signal divisor, priority : signed(15 downto 0);  -- the second is a keyword of SystemVerilog
  signal s                 : unsigned(1 downto 0);
  signal n                 : natural range 0 to 15;
  signal one_bit, undriven : std_logic;
  signal bank              : words(0 to 3)  := (others => x"0000");
  signal ram               : words(0 to 15) := (others => x"0003");
  signal loaded, fetched   : signed(15 downto 0) := x"0000";
begin
  wide    <= a(7 downto 0) & b & a;
  divisor <= resize(b(4 downto 0), 16) or x"0001";
  s       <= unsigned(b(1 downto 0));
  n       <= to_integer(unsigned(b(3 downto 0)));

  -- Defaults
  with s select one_bit <= '0' when "00", a(0) when "01", '1' when others;
  with s select r(0) <= wide when "00", not wide when "01", x"123456789a" when others;
  with s select r(1) <= wide when "00", not wide when "01", (others => '1') when others;
  with s select priority <= -a when "00", not a when "01", a when others;
  with s select r(2) <= wide when "00", not wide when "01", wide + 1 when others;
  r(3) <= resize(priority & one_bit, 40);

  -- Wide constants
  r(4) <= (others => '1') when b(0) = '1' else wide;
  r(5) <= wide + (-3);
  r(6) <= wide when resize(a, 48) < -5 else to_signed(-9, 40);
  r(7) <= signed(unsigned(wide) + x"80000000");

  -- Signs
  r(8)  <= shift_right(wide, n);
  r(9)  <= resize(shift_right(signed'(x"8000"), n), 40);
  r(10) <= resize(a / 4, 40);
  r(11) <= resize(a / divisor, 40);
  r(12) <= resize(a mod 5, 40);
  r(13) <= resize(a mod divisor, 40);
  r(14) <= resize(a rem divisor, 40);
  r(15) <= wide mod resize(divisor, 40);
  r(16) <= to_signed(to_integer(a) / 3 + to_integer(b) mod (-7), 40);
  r(17) <= resize(abs a, 40);
  r(18) <= resize(minimum(a, b) & maximum(a, b), 40);
  r(19) <= resize(a * b, 40);
  r(20) <= resize(resize(a, 8) & resize(b, 2) & resize(a, 1), 40);
  r(21) <= signed(resize(resize(unsigned(a), 8), 40));
  r(22) <= signed(resize(unsigned(a) / unsigned(divisor) & unsigned(a) mod 7, 40));
  r(23) <= resize(a sll to_integer(b(3 downto 0)), 40);
  r(24) <= signed(rotate_left(unsigned(wide), n));

  -- Storage
  process (clk) begin
    if rising_edge(clk) then
      if b(7 downto 5) = "000" then
        bank <= (others => x"0001");
      else
        bank(to_integer(s)) <= a;
      end if;
      ram(n)  <= a;
      fetched <= ram(to_integer(unsigned(a(3 downto 0))));
      assert trip /= 5 report "five; and so on";
      assert trip /= 6 report "six; and so on" severity warning;
    end if;
  end process;

  process (clk, a, b) begin
    if b(8) = '1' then
      loaded <= a;
    elsif rising_edge(clk) and b(9) = '1' then
      loaded <= loaded + 1;
    end if;
  end process;

  r(25) <= resize(bank(to_integer(unsigned(b(3 downto 2)))) xor bank(0), 40);
  r(26) <= resize(fetched, 40);
  r(27) <= resize(rom(n), 40);
  r(28) <= resize(loaded, 40);
  r(29) <= resize(wide(n + 3 downto n), 40);
  r(30) <= (0 => xor a, 1 => and a(2 downto 0), 2 => a(n), others => '0');
  r(31) <= (others => undriven) when false else resize(a nand b, 40);

  outputs : for i in r'range generate
    y(40 * i + 39 downto 40 * i) <= std_logic_vector(r(i));
  end generate;
end architecture;
