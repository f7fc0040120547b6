# The most profitable bundles that really sell together, in eight weeks of a made-up shop's sales.
#
#   paydirt run -f examples/bundles.yaml      here, with no cluster
#   kubectl apply -f examples/bundles.yaml    on a cluster that has the operator
#
# Written by examples/generate. Copy it to make it your own.
apiVersion: mining.paydirt.dev/v1alpha1
kind: MiningJob
metadata:
  name: best-bundles
spec:
  algorithm: TKO
  k: 10
  dataset:
    source:
      configMap: {name: sales, key: sales.csv}
    columns:
      transaction: [receipt]
      item: sku
      label: product
      quantity: quantity
      unitProfit: margin
  constraints:
    minAffinity: "2" # each pair sells together at least twice as often as chance
    disjoint: true # no product is in two bundles
    exclude: [DELIVERY]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: sales
data:
  sales.csv: |
    receipt,sold_at,sku,product,quantity,margin
    1001,2026-09-07,P11,Espresso beans,1,4.80
    1001,2026-09-07,P12,Moka pot,1,11.50
    1001,2026-09-07,DELIVERY,Delivery fee,1,6.95
    1002,2026-09-07,P14,Earl Grey tea,1,2.30
    1003,2026-09-07,P24,Parmesan,1,3.40
    1003,2026-09-07,P35,Dark chocolate,1,1.35
    1003,2026-09-07,P22,Tagliatelle,1,1.30
    1003,2026-09-07,P23,Basil pesto,1,1.90
    1004,2026-09-07,P02,Baguette,2,0.60
    1004,2026-09-07,P04,Whole milk,1,0.15
    1004,2026-09-07,P35,Dark chocolate,2,1.35
    1004,2026-09-07,DELIVERY,Delivery fee,1,6.95
    1005,2026-09-07,P08,Wildflower honey,1,2.90
    1005,2026-09-07,P09,Granola,1,2.10
    1006,2026-09-07,P04,Whole milk,1,0.15
    1006,2026-09-07,DELIVERY,Delivery fee,1,6.95
    1007,2026-09-07,P28,Vine tomatoes,2,0.50
    1007,2026-09-07,DELIVERY,Delivery fee,1,6.95
    1008,2026-09-07,P21,Prosecco,1,4.50
    1008,2026-09-07,P14,Earl Grey tea,1,2.30
    1008,2026-09-07,P15,Shortbread,2,1.50
    1009,2026-09-07,P34,Cream cheese,1,0.60
    1009,2026-09-07,P32,Smoked salmon,1,3.90
    1009,2026-09-07,P33,Bagels,2,0.95
    1010,2026-09-07,P09,Granola,1,2.10
    1010,2026-09-07,P10,Greek yoghurt,2,0.65
    1011,2026-09-08,P01,Sourdough loaf,1,1.40
    1012,2026-09-08,P11,Espresso beans,2,4.80
    1012,2026-09-08,P20,Rioja Reserva,2,6.20
    1012,2026-09-08,P17,Brie de Meaux,1,3.10
    1012,2026-09-08,P19,Oat crackers,1,1.10
    1013,2026-09-08,P29,Pizza flour,2,0.90
    1014,2026-09-08,P10,Greek yoghurt,1,0.65
    1014,2026-09-08,P09,Granola,1,2.10
    1014,2026-09-08,P08,Wildflower honey,1,2.90
    1015,2026-09-08,P01,Sourdough loaf,1,1.40
    1015,2026-09-08,P18,Fig chutney,1,2.20
    1015,2026-09-08,P17,Brie de Meaux,1,3.10
    1015,2026-09-08,P20,Rioja Reserva,1,6.20
    1015,2026-09-08,P02,Baguette,1,0.60
    1016,2026-09-08,P37,Sparkling water,2,0.30
    1016,2026-09-08,P32,Smoked salmon,2,3.90
    1016,2026-09-08,DELIVERY,Delivery fee,1,6.95
    1017,2026-09-08,P22,Tagliatelle,2,1.30
    1017,2026-09-08,P02,Baguette,1,0.60
    1017,2026-09-08,P23,Basil pesto,1,1.90
    1018,2026-09-08,P04,Whole milk,1,0.15
    1018,2026-09-08,P18,Fig chutney,1,2.20
    1018,2026-09-08,P20,Rioja Reserva,1,6.20
    1018,2026-09-08,P17,Brie de Meaux,1,3.10
    1019,2026-09-08,P23,Basil pesto,1,1.90
    1019,2026-09-08,P24,Parmesan,1,3.40
    1019,2026-09-08,P22,Tagliatelle,2,1.30
    1019,2026-09-08,P10,Greek yoghurt,1,0.65
    1019,2026-09-08,DELIVERY,Delivery fee,1,6.95
    1020,2026-09-08,P32,Smoked salmon,1,3.90
    1020,2026-09-08,P33,Bagels,1,0.95
    1020,2026-09-08,P34,Cream cheese,1,0.60
    1021,2026-09-08,P09,Granola,2,2.10
    1021,2026-09-08,P10,Greek yoghurt,2,0.65
    1021,2026-09-08,P04,Whole milk,2,0.15
    1021,2026-09-08,P10,Greek yoghurt,1,0.65
    1021,2026-09-08,P21,Prosecco,1,4.50
    1021,2026-09-08,P08,Wildflower honey,1,2.90
    1021,2026-09-08,P03,Butter croissant,3,0.75
    1021,2026-09-08,P01,Sourdough loaf,1,1.40
    1022,2026-09-08,P28,Vine tomatoes,1,0.50
    1022,2026-09-08,P27,Burrata,1,2.40
    1022,2026-09-08,DELIVERY,Delivery fee,1,6.95
    1023,2026-09-09,P19,Oat crackers,1,1.10
    1023,2026-09-09,P06,Salted butter,2,0.70
    1023,2026-09-09,P05,Free-range eggs,1,0.55
    1023,2026-09-09,P34,Cream cheese,1,0.60
    1023,2026-09-09,P11,Espresso beans,1,4.80
    1023,2026-09-09,P32,Smoked salmon,1,3.90
    1024,2026-09-09,P02,Baguette,1,0.60
    1024,2026-09-09,P09,Granola,1,2.10
    1025,2026-09-09,P10,Greek yoghurt,1,0.65
    1026,2026-09-09,P11,Espresso beans,1,4.80
    1026,2026-09-09,P01,Sourdough loaf,2,1.40
    1026,2026-09-09,P31,Mozzarella,1,0.85
    1026,2026-09-09,P11,Espresso beans,1,4.80
    1026,2026-09-09,P20,Rioja Reserva,2,6.20
    1026,2026-09-09,P04,Whole milk,2,0.15
    1026,2026-09-09,P13,Coffee grinder,1,19.00
    1027,2026-09-09,P06,Salted butter,1,0.70
    1028,2026-09-09,P11,Espresso beans,1,4.80
    1028,2026-09-09,P12,Moka pot,1,11.50
    1028,2026-09-09,P13,Coffee grinder,1,19.00
    1029,2026-09-09,P20,Rioja Reserva,3,6.20
    1029,2026-09-09,P18,Fig chutney,1,2.20
    1029,2026-09-09,P19,Oat crackers,1,1.10
    1029,2026-09-09,P17,Brie de Meaux,1,3.10
    1030,2026-09-09,P32,Smoked salmon,1,3.90
    1030,2026-09-09,P14,Earl Grey tea,2,2.30
    1030,2026-09-09,P33,Bagels,1,0.95
    1030,2026-09-09,P34,Cream cheese,1,0.60
    1031,2026-09-09,P20,Rioja Reserva,1,6.20
    1031,2026-09-09,P17,Brie de Meaux,1,3.10
    1031,2026-09-09,P04,Whole milk,1,0.15
    1031,2026-09-09,P06,Salted butter,1,0.70
    1031,2026-09-09,P19,Oat crackers,1,1.10
    1031,2026-09-09,P20,Rioja Reserva,1,6.20
    1031,2026-09-09,DELIVERY,Delivery fee,1,6.95
    1032,2026-09-09,P32,Smoked salmon,2,3.90
    1032,2026-09-09,P33,Bagels,1,0.95
    1032,2026-09-09,P37,Sparkling water,2,0.30
    1032,2026-09-09,P34,Cream cheese,1,0.60
    1033,2026-09-09,P09,Granola,1,2.10
    1034,2026-09-09,P22,Tagliatelle,2,1.30
    1034,2026-09-09,P16,Aged cheddar,1,2.60
    1034,2026-09-09,P24,Parmesan,1,3.40
    1034,2026-09-09,P23,Basil pesto,1,1.90
    1034,2026-09-09,DELIVERY,Delivery fee,1,6.95
    1035,2026-09-09,P23,Basil pesto,1,1.90
    1035,2026-09-09,P23,Basil pesto,1,1.90
    1035,2026-09-09,P24,Parmesan,1,3.40
    1035,2026-09-09,P22,Tagliatelle,3,1.30
    1036,2026-09-09,P04,Whole milk,2,0.15
    1037,2026-09-10,P03,Butter croissant,1,0.75
    1038,2026-09-10,P04,Whole milk,1,0.15
    1038,2026-09-10,DELIVERY,Delivery fee,1,6.95
    1039,2026-09-10,P05,Free-range eggs,1,0.55
    1039,2026-09-10,P24,Parmesan,1,3.40
    1039,2026-09-10,P02,Baguette,2,0.60
    1039,2026-09-10,P03,Butter croissant,1,0.75
    1039,2026-09-10,DELIVERY,Delivery fee,1,6.95
    1040,2026-09-10,P27,Burrata,1,2.40
    1040,2026-09-10,P25,Olive oil,1,4.20
    1040,2026-09-10,P28,Vine tomatoes,2,0.50
    1040,2026-09-10,DELIVERY,Delivery fee,1,6.95
    1041,2026-09-10,P04,Whole milk,3,0.15
    1042,2026-09-10,P16,Aged cheddar,2,2.60
    1042,2026-09-10,P06,Salted butter,1,0.70
    1042,2026-09-10,DELIVERY,Delivery fee,1,6.95
    1043,2026-09-10,P19,Oat crackers,1,1.10
    1043,2026-09-10,P18,Fig chutney,1,2.20
    1043,2026-09-10,P20,Rioja Reserva,1,6.20
    1043,2026-09-10,P17,Brie de Meaux,1,3.10
    1044,2026-09-10,P15,Shortbread,1,1.50
    1044,2026-09-10,P14,Earl Grey tea,1,2.30
    1045,2026-09-10,P28,Vine tomatoes,1,0.50
    1045,2026-09-10,P05,Free-range eggs,1,0.55
    1046,2026-09-10,P34,Cream cheese,1,0.60
    1046,2026-09-10,P32,Smoked salmon,1,3.90
    1046,2026-09-10,P33,Bagels,1,0.95
    1046,2026-09-10,DELIVERY,Delivery fee,1,6.95
    1047,2026-09-10,P19,Oat crackers,1,1.10
    1047,2026-09-10,P01,Sourdough loaf,1,1.40
    1047,2026-09-10,P17,Brie de Meaux,1,3.10
    1047,2026-09-10,DELIVERY,Delivery fee,1,6.95
    1048,2026-09-10,P23,Basil pesto,1,1.90
    1048,2026-09-10,P24,Parmesan,1,3.40
    1048,2026-09-10,P22,Tagliatelle,1,1.30
    1049,2026-09-11,P14,Earl Grey tea,1,2.30
    1049,2026-09-11,P15,Shortbread,1,1.50
    1049,2026-09-11,P05,Free-range eggs,2,0.55
    1049,2026-09-11,P35,Dark chocolate,1,1.35
    1050,2026-09-11,P04,Whole milk,1,0.15
    1051,2026-09-11,P14,Earl Grey tea,1,2.30
    1051,2026-09-11,P01,Sourdough loaf,2,1.40
    1051,2026-09-11,P15,Shortbread,1,1.50
    1051,2026-09-11,P01,Sourdough loaf,1,1.40
    1051,2026-09-11,DELIVERY,Delivery fee,1,6.95
    1052,2026-09-11,P11,Espresso beans,1,4.80
    1053,2026-09-11,P25,Olive oil,1,4.20
    1053,2026-09-11,P28,Vine tomatoes,1,0.50
    1053,2026-09-11,P27,Burrata,1,2.40
    1054,2026-09-11,P20,Rioja Reserva,2,6.20
    1054,2026-09-11,P17,Brie de Meaux,1,3.10
    1055,2026-09-11,P31,Mozzarella,1,0.85
    1055,2026-09-11,P29,Pizza flour,1,0.90
    1055,2026-09-11,P05,Free-range eggs,1,0.55
    1055,2026-09-11,P30,Pizza stone,1,14.00
    1055,2026-09-11,P35,Dark chocolate,1,1.35
    1056,2026-09-11,P14,Earl Grey tea,2,2.30
    1056,2026-09-11,P02,Baguette,2,0.60
    1056,2026-09-11,P01,Sourdough loaf,1,1.40
    1056,2026-09-11,P15,Shortbread,2,1.50
    1057,2026-09-11,P11,Espresso beans,2,4.80
    1057,2026-09-11,P12,Moka pot,1,11.50
    1057,2026-09-11,P13,Coffee grinder,1,19.00
    1058,2026-09-11,P15,Shortbread,1,1.50
    1058,2026-09-11,P02,Baguette,1,0.60
    1058,2026-09-11,P16,Aged cheddar,1,2.60
    1059,2026-09-11,P10,Greek yoghurt,2,0.65
    1059,2026-09-11,P38,Bananas,1,-0.10
    1059,2026-09-11,DELIVERY,Delivery fee,1,6.95
    1060,2026-09-11,P22,Tagliatelle,1,1.30
    1060,2026-09-11,P10,Greek yoghurt,3,0.65
    1060,2026-09-11,P11,Espresso beans,2,4.80
    1060,2026-09-11,P23,Basil pesto,1,1.90
    1061,2026-09-12,P28,Vine tomatoes,3,0.50
    1061,2026-09-12,P20,Rioja Reserva,1,6.20
    1061,2026-09-12,P05,Free-range eggs,1,0.55
    1061,2026-09-12,P05,Free-range eggs,1,0.55
    1061,2026-09-12,DELIVERY,Delivery fee,1,6.95
    1062,2026-09-12,P15,Shortbread,1,1.50
    1063,2026-09-12,P10,Greek yoghurt,1,0.65
    1063,2026-09-12,P23,Basil pesto,1,1.90
    1063,2026-09-12,P08,Wildflower honey,1,2.90
    1063,2026-09-12,P09,Granola,1,2.10
    1064,2026-09-12,P14,Earl Grey tea,2,2.30
    1064,2026-09-12,P05,Free-range eggs,1,0.55
    1065,2026-09-12,P28,Vine tomatoes,2,0.50
    1065,2026-09-12,P02,Baguette,1,0.60
    1065,2026-09-12,P03,Butter croissant,1,0.75
    1065,2026-09-12,P06,Salted butter,1,0.70
    1065,2026-09-12,P17,Brie de Meaux,1,3.10
    1066,2026-09-12,P32,Smoked salmon,1,3.90
    1066,2026-09-12,P26,Balsamic vinegar,1,3.80
    1066,2026-09-12,P04,Whole milk,2,0.15
    1066,2026-09-12,P05,Free-range eggs,1,0.55
    1066,2026-09-12,P11,Espresso beans,1,4.80
    1066,2026-09-12,P08,Wildflower honey,1,2.90
    1066,2026-09-12,P34,Cream cheese,1,0.60
    1066,2026-09-12,P35,Dark chocolate,1,1.35
    1066,2026-09-12,P04,Whole milk,3,0.15
    1066,2026-09-12,DELIVERY,Delivery fee,1,6.95
    1067,2026-09-12,P03,Butter croissant,1,0.75
    1067,2026-09-12,P05,Free-range eggs,1,0.55
    1067,2026-09-12,P38,Bananas,1,-0.10
    1067,2026-09-12,P01,Sourdough loaf,1,1.40
    1068,2026-09-12,P08,Wildflower honey,1,2.90
    1068,2026-09-12,P05,Free-range eggs,1,0.55
    1068,2026-09-12,P03,Butter croissant,1,0.75
    1068,2026-09-12,P01,Sourdough loaf,2,1.40
    1068,2026-09-12,P04,Whole milk,1,0.15
    1068,2026-09-12,P06,Salted butter,1,0.70
    1068,2026-09-12,P29,Pizza flour,1,0.90
    1068,2026-09-12,P20,Rioja Reserva,1,6.20
    1068,2026-09-12,P37,Sparkling water,4,0.30
    1068,2026-09-12,DELIVERY,Delivery fee,1,6.95
    1069,2026-09-12,P14,Earl Grey tea,1,2.30
    1069,2026-09-12,P15,Shortbread,1,1.50
    1070,2026-09-12,P09,Granola,2,2.10
    1070,2026-09-12,P08,Wildflower honey,1,2.90
    1070,2026-09-12,P10,Greek yoghurt,1,0.65
    1071,2026-09-12,P32,Smoked salmon,1,3.90
    1071,2026-09-12,P34,Cream cheese,1,0.60
    1071,2026-09-12,P33,Bagels,2,0.95
    1071,2026-09-12,P16,Aged cheddar,1,2.60
    1072,2026-09-12,P20,Rioja Reserva,1,6.20
    1072,2026-09-12,P24,Parmesan,1,3.40
    1072,2026-09-12,P03,Butter croissant,2,0.75
    1073,2026-09-12,P09,Granola,1,2.10
    1073,2026-09-12,P04,Whole milk,1,0.15
    1074,2026-09-12,P20,Rioja Reserva,1,6.20
    1075,2026-09-12,P29,Pizza flour,1,0.90
    1075,2026-09-12,P38,Bananas,1,-0.10
    1075,2026-09-12,P31,Mozzarella,2,0.85
    1076,2026-09-12,P04,Whole milk,2,0.15
    1076,2026-09-12,P38,Bananas,2,-0.10
    1076,2026-09-12,P38,Bananas,1,-0.10
    1077,2026-09-12,P12,Moka pot,1,11.50
    1077,2026-09-12,P22,Tagliatelle,2,1.30
    1077,2026-09-12,P11,Espresso beans,1,4.80
    1077,2026-09-12,P35,Dark chocolate,3,1.35
    1078,2026-09-12,P10,Greek yoghurt,1,0.65
    1078,2026-09-12,P15,Shortbread,2,1.50
    1078,2026-09-12,P08,Wildflower honey,1,2.90
    1079,2026-09-12,P20,Rioja Reserva,2,6.20
    1079,2026-09-12,P18,Fig chutney,1,2.20
    1079,2026-09-12,P19,Oat crackers,1,1.10
    1079,2026-09-12,P17,Brie de Meaux,1,3.10
    1080,2026-09-12,P38,Bananas,2,-0.10
    1080,2026-09-12,P28,Vine tomatoes,1,0.50
    1080,2026-09-12,P19,Oat crackers,1,1.10
    1080,2026-09-12,P20,Rioja Reserva,1,6.20
    1080,2026-09-12,P17,Brie de Meaux,1,3.10
    1080,2026-09-12,P18,Fig chutney,1,2.20
    1080,2026-09-12,P06,Salted butter,1,0.70
    1080,2026-09-12,P03,Butter croissant,1,0.75
    1081,2026-09-12,P29,Pizza flour,2,0.90
    1081,2026-09-12,P33,Bagels,1,0.95
    1081,2026-09-12,P32,Smoked salmon,2,3.90
    1081,2026-09-12,P34,Cream cheese,1,0.60
    1081,2026-09-12,P24,Parmesan,1,3.40
    1082,2026-09-12,P28,Vine tomatoes,3,0.50
    1082,2026-09-12,P30,Pizza stone,1,14.00
    1082,2026-09-12,P10,Greek yoghurt,1,0.65
    1082,2026-09-12,P03,Butter croissant,4,0.75
    1083,2026-09-13,P32,Smoked salmon,2,3.90
    1083,2026-09-13,P33,Bagels,1,0.95
    1084,2026-09-13,P38,Bananas,2,-0.10
    1084,2026-09-13,P11,Espresso beans,2,4.80
    1085,2026-09-13,P11,Espresso beans,1,4.80
    1085,2026-09-13,P13,Coffee grinder,1,19.00
    1085,2026-09-13,P12,Moka pot,1,11.50
    1086,2026-09-13,P17,Brie de Meaux,1,3.10
    1087,2026-09-13,P11,Espresso beans,1,4.80
    1087,2026-09-13,P29,Pizza flour,1,0.90
    1087,2026-09-13,P37,Sparkling water,1,0.30
    1087,2026-09-13,P25,Olive oil,1,4.20
    1088,2026-09-13,P30,Pizza stone,1,14.00
    1088,2026-09-13,P03,Butter croissant,1,0.75
    1089,2026-09-13,P24,Parmesan,1,3.40
    1089,2026-09-13,P23,Basil pesto,1,1.90
    1089,2026-09-13,P22,Tagliatelle,1,1.30
    1090,2026-09-13,P28,Vine tomatoes,1,0.50
    1090,2026-09-13,P25,Olive oil,1,4.20
    1090,2026-09-13,P27,Burrata,1,2.40
    1090,2026-09-13,DELIVERY,Delivery fee,1,6.95
    1091,2026-09-13,P15,Shortbread,2,1.50
    1091,2026-09-13,P14,Earl Grey tea,1,2.30
    1092,2026-09-13,P19,Oat crackers,1,1.10
    1092,2026-09-13,P18,Fig chutney,1,2.20
    1092,2026-09-13,P17,Brie de Meaux,1,3.10
    1093,2026-09-14,P09,Granola,1,2.10
    1094,2026-09-14,P24,Parmesan,1,3.40
    1094,2026-09-14,P22,Tagliatelle,3,1.30
    1095,2026-09-14,P03,Butter croissant,1,0.75
    1095,2026-09-14,P10,Greek yoghurt,1,0.65
    1096,2026-09-14,P14,Earl Grey tea,1,2.30
    1096,2026-09-14,P25,Olive oil,1,4.20
    1096,2026-09-14,P27,Burrata,2,2.40
    1096,2026-09-14,DELIVERY,Delivery fee,1,6.95
    1097,2026-09-14,P01,Sourdough loaf,1,1.40
    1097,2026-09-14,P02,Baguette,1,0.60
    1097,2026-09-14,P01,Sourdough loaf,1,1.40
    1098,2026-09-14,P33,Bagels,1,0.95
    1098,2026-09-14,P32,Smoked salmon,2,3.90
    1098,2026-09-14,P34,Cream cheese,1,0.60
    1098,2026-09-14,DELIVERY,Delivery fee,1,6.95
    1099,2026-09-14,P11,Espresso beans,1,4.80
    1099,2026-09-14,DELIVERY,Delivery fee,1,6.95
    1100,2026-09-14,P38,Bananas,1,-0.10
    1100,2026-09-14,P15,Shortbread,2,1.50
    1100,2026-09-14,P14,Earl Grey tea,1,2.30
    1100,2026-09-14,P06,Salted butter,2,0.70
    1101,2026-09-14,P09,Granola,1,2.10
    1101,2026-09-14,P10,Greek yoghurt,2,0.65
    1102,2026-09-14,P28,Vine tomatoes,1,0.50
    1102,2026-09-14,P38,Bananas,1,-0.10
    1102,2026-09-14,P05,Free-range eggs,2,0.55
    1102,2026-09-14,P02,Baguette,1,0.60
    1102,2026-09-14,P10,Greek yoghurt,1,0.65
    1102,2026-09-14,P35,Dark chocolate,1,1.35
    1102,2026-09-14,P24,Parmesan,1,3.40
    1103,2026-09-15,P35,Dark chocolate,2,1.35
    1104,2026-09-15,P20,Rioja Reserva,1,6.20
    1104,2026-09-15,P18,Fig chutney,1,2.20
    1104,2026-09-15,P17,Brie de Meaux,1,3.10
    1105,2026-09-15,P18,Fig chutney,1,2.20
    1105,2026-09-15,P20,Rioja Reserva,2,6.20
    1105,2026-09-15,P17,Brie de Meaux,1,3.10
    1106,2026-09-15,P07,Strawberry jam,1,1.60
    1106,2026-09-15,P16,Aged cheddar,1,2.60
    1106,2026-09-15,P38,Bananas,1,-0.10
    1106,2026-09-15,P04,Whole milk,1,0.15
    1107,2026-09-15,P23,Basil pesto,1,1.90
    1108,2026-09-15,P25,Olive oil,1,4.20
    1108,2026-09-15,P28,Vine tomatoes,1,0.50
    1108,2026-09-15,P37,Sparkling water,4,0.30
    1108,2026-09-15,P27,Burrata,1,2.40
    1108,2026-09-15,DELIVERY,Delivery fee,1,6.95
    1109,2026-09-15,P14,Earl Grey tea,1,2.30
    1109,2026-09-15,P02,Baguette,3,0.60
    1110,2026-09-15,P33,Bagels,1,0.95
    1110,2026-09-15,P34,Cream cheese,1,0.60
    1110,2026-09-15,P32,Smoked salmon,1,3.90
    1110,2026-09-15,P38,Bananas,1,-0.10
    1110,2026-09-15,P05,Free-range eggs,2,0.55
    1110,2026-09-15,DELIVERY,Delivery fee,1,6.95
    1111,2026-09-15,P37,Sparkling water,1,0.30
    1111,2026-09-15,P31,Mozzarella,2,0.85
    1111,2026-09-15,P13,Coffee grinder,1,19.00
    1111,2026-09-15,DELIVERY,Delivery fee,1,6.95
    1112,2026-09-15,P27,Burrata,1,2.40
    1112,2026-09-15,P25,Olive oil,1,4.20
    1113,2026-09-15,P15,Shortbread,1,1.50
    1114,2026-09-15,P22,Tagliatelle,1,1.30
    1114,2026-09-15,P23,Basil pesto,1,1.90
    1114,2026-09-15,P24,Parmesan,1,3.40
    1114,2026-09-15,P04,Whole milk,3,0.15
    1114,2026-09-15,P33,Bagels,1,0.95
    1115,2026-09-15,P29,Pizza flour,1,0.90
    1115,2026-09-15,P31,Mozzarella,1,0.85
    1116,2026-09-16,P27,Burrata,1,2.40
    1116,2026-09-16,P25,Olive oil,1,4.20
    1116,2026-09-16,DELIVERY,Delivery fee,1,6.95
    1117,2026-09-16,P25,Olive oil,1,4.20
    1117,2026-09-16,DELIVERY,Delivery fee,1,6.95
    1118,2026-09-16,P09,Granola,1,2.10
    1118,2026-09-16,P01,Sourdough loaf,1,1.40
    1118,2026-09-16,P08,Wildflower honey,1,2.90
    1118,2026-09-16,P21,Prosecco,1,4.50
    1118,2026-09-16,DELIVERY,Delivery fee,1,6.95
    1119,2026-09-16,P19,Oat crackers,1,1.10
    1119,2026-09-16,P20,Rioja Reserva,2,6.20
    1119,2026-09-16,P17,Brie de Meaux,1,3.10
    1119,2026-09-16,P01,Sourdough loaf,1,1.40
    1119,2026-09-16,P06,Salted butter,2,0.70
    1119,2026-09-16,P18,Fig chutney,1,2.20
    1119,2026-09-16,DELIVERY,Delivery fee,1,6.95
    1120,2026-09-16,P12,Moka pot,1,11.50
    1120,2026-09-16,P11,Espresso beans,2,4.80
    1120,2026-09-16,P09,Granola,1,2.10
    1120,2026-09-16,P03,Butter croissant,1,0.75
    1120,2026-09-16,P35,Dark chocolate,2,1.35
    1120,2026-09-16,P35,Dark chocolate,2,1.35
    1120,2026-09-16,DELIVERY,Delivery fee,1,6.95
    1121,2026-09-16,P06,Salted butter,1,0.70
    1121,2026-09-16,P09,Granola,1,2.10
    1121,2026-09-16,DELIVERY,Delivery fee,1,6.95
    1122,2026-09-16,P08,Wildflower honey,1,2.90
    1122,2026-09-16,P09,Granola,1,2.10
    1122,2026-09-16,DELIVERY,Delivery fee,1,6.95
    1123,2026-09-16,P14,Earl Grey tea,1,2.30
    1123,2026-09-16,P15,Shortbread,1,1.50
    1123,2026-09-16,P28,Vine tomatoes,1,0.50
    1124,2026-09-16,P03,Butter croissant,1,0.75
    1125,2026-09-16,P25,Olive oil,1,4.20
    1125,2026-09-16,P27,Burrata,1,2.40
    1126,2026-09-16,P04,Whole milk,1,0.15
    1127,2026-09-16,P32,Smoked salmon,1,3.90
    1127,2026-09-16,P34,Cream cheese,1,0.60
    1127,2026-09-16,P08,Wildflower honey,1,2.90
    1127,2026-09-16,DELIVERY,Delivery fee,1,6.95
    1128,2026-09-17,P17,Brie de Meaux,1,3.10
    1128,2026-09-17,P18,Fig chutney,1,2.20
    1128,2026-09-17,P17,Brie de Meaux,1,3.10
    1128,2026-09-17,P20,Rioja Reserva,2,6.20
    1129,2026-09-17,P10,Greek yoghurt,1,0.65
    1129,2026-09-17,P08,Wildflower honey,1,2.90
    1129,2026-09-17,P09,Granola,2,2.10
    1130,2026-09-17,P14,Earl Grey tea,1,2.30
    1130,2026-09-17,P23,Basil pesto,1,1.90
    1130,2026-09-17,P17,Brie de Meaux,1,3.10
    1130,2026-09-17,P15,Shortbread,1,1.50
    1130,2026-09-17,P22,Tagliatelle,1,1.30
    1131,2026-09-17,P32,Smoked salmon,1,3.90
    1131,2026-09-17,P33,Bagels,2,0.95
    1132,2026-09-17,P20,Rioja Reserva,1,6.20
    1132,2026-09-17,P29,Pizza flour,1,0.90
    1132,2026-09-17,DELIVERY,Delivery fee,1,6.95
    1133,2026-09-17,P28,Vine tomatoes,1,0.50
    1133,2026-09-17,P18,Fig chutney,1,2.20
    1134,2026-09-17,P11,Espresso beans,1,4.80
    1134,2026-09-17,P28,Vine tomatoes,1,0.50
    1134,2026-09-17,DELIVERY,Delivery fee,1,6.95
    1135,2026-09-17,P28,Vine tomatoes,1,0.50
    1135,2026-09-17,P27,Burrata,1,2.40
    1135,2026-09-17,P15,Shortbread,1,1.50
    1135,2026-09-17,P22,Tagliatelle,2,1.30
    1135,2026-09-17,P25,Olive oil,1,4.20
    1136,2026-09-17,P35,Dark chocolate,1,1.35
    1136,2026-09-17,P03,Butter croissant,3,0.75
    1136,2026-09-17,P28,Vine tomatoes,1,0.50
    1137,2026-09-17,P19,Oat crackers,1,1.10
    1137,2026-09-17,P17,Brie de Meaux,1,3.10
    1137,2026-09-17,P03,Butter croissant,3,0.75
    1137,2026-09-17,P29,Pizza flour,1,0.90
    1137,2026-09-17,P20,Rioja Reserva,1,6.20
    1138,2026-09-18,P08,Wildflower honey,1,2.90
    1138,2026-09-18,P05,Free-range eggs,1,0.55
    1138,2026-09-18,P25,Olive oil,1,4.20
    1138,2026-09-18,DELIVERY,Delivery fee,1,6.95
    1139,2026-09-18,P04,Whole milk,1,0.15
    1140,2026-09-18,P27,Burrata,1,2.40
    1140,2026-09-18,P28,Vine tomatoes,1,0.50
    1141,2026-09-18,P25,Olive oil,1,4.20
    1141,2026-09-18,P28,Vine tomatoes,3,0.50
    1142,2026-09-18,P17,Brie de Meaux,1,3.10
    1142,2026-09-18,P20,Rioja Reserva,1,6.20
    1142,2026-09-18,P18,Fig chutney,1,2.20
    1143,2026-09-18,P16,Aged cheddar,1,2.60
    1144,2026-09-18,P04,Whole milk,1,0.15
    1145,2026-09-18,P34,Cream cheese,1,0.60
    1145,2026-09-18,P32,Smoked salmon,1,3.90
    1146,2026-09-18,P05,Free-range eggs,1,0.55
    1146,2026-09-18,DELIVERY,Delivery fee,1,6.95
    1147,2026-09-18,P15,Shortbread,1,1.50
    1148,2026-09-18,P04,Whole milk,2,0.15
    1149,2026-09-19,P29,Pizza flour,2,0.90
    1149,2026-09-19,P31,Mozzarella,2,0.85
    1149,2026-09-19,P28,Vine tomatoes,1,0.50
    1149,2026-09-19,P30,Pizza stone,1,14.00
    1150,2026-09-19,P27,Burrata,1,2.40
    1151,2026-09-19,P34,Cream cheese,1,0.60
    1151,2026-09-19,P33,Bagels,1,0.95
    1151,2026-09-19,P32,Smoked salmon,2,3.90
    1152,2026-09-19,P15,Shortbread,2,1.50
    1152,2026-09-19,P07,Strawberry jam,1,1.60
    1152,2026-09-19,P10,Greek yoghurt,2,0.65
    1153,2026-09-19,P04,Whole milk,3,0.15
    1153,2026-09-19,P02,Baguette,2,0.60
    1153,2026-09-19,P04,Whole milk,1,0.15
    1153,2026-09-19,DELIVERY,Delivery fee,1,6.95
    1154,2026-09-19,P02,Baguette,1,0.60
    1155,2026-09-19,P34,Cream cheese,1,0.60
    1156,2026-09-19,P13,Coffee grinder,1,19.00
    1156,2026-09-19,P11,Espresso beans,2,4.80
    1157,2026-09-19,P20,Rioja Reserva,1,6.20
    1157,2026-09-19,P23,Basil pesto,2,1.90
    1157,2026-09-19,P24,Parmesan,1,3.40
    1157,2026-09-19,P22,Tagliatelle,2,1.30
    1158,2026-09-19,P34,Cream cheese,1,0.60
    1158,2026-09-19,P33,Bagels,1,0.95
    1159,2026-09-19,P14,Earl Grey tea,1,2.30
    1159,2026-09-19,P01,Sourdough loaf,1,1.40
    1159,2026-09-19,P22,Tagliatelle,1,1.30
    1159,2026-09-19,P15,Shortbread,1,1.50
    1160,2026-09-19,P09,Granola,2,2.10
    1160,2026-09-19,P08,Wildflower honey,1,2.90
    1160,2026-09-19,DELIVERY,Delivery fee,1,6.95
    1161,2026-09-19,P15,Shortbread,2,1.50
    1161,2026-09-19,P14,Earl Grey tea,2,2.30
    1162,2026-09-19,P04,Whole milk,2,0.15
    1162,2026-09-19,P05,Free-range eggs,1,0.55
    1162,2026-09-19,P09,Granola,2,2.10
    1163,2026-09-19,P27,Burrata,2,2.40
    1163,2026-09-19,P25,Olive oil,1,4.20
    1163,2026-09-19,DELIVERY,Delivery fee,1,6.95
    1164,2026-09-19,P24,Parmesan,1,3.40
    1164,2026-09-19,P22,Tagliatelle,1,1.30
    1164,2026-09-19,P23,Basil pesto,1,1.90
    1165,2026-09-19,P22,Tagliatelle,1,1.30
    1165,2026-09-19,P23,Basil pesto,1,1.90
    1166,2026-09-19,P15,Shortbread,1,1.50
    1166,2026-09-19,P03,Butter croissant,1,0.75
    1166,2026-09-19,P04,Whole milk,1,0.15
    1166,2026-09-19,P02,Baguette,2,0.60
    1167,2026-09-20,P03,Butter croissant,1,0.75
    1168,2026-09-20,P02,Baguette,1,0.60
    1169,2026-09-20,P38,Bananas,1,-0.10
    1169,2026-09-20,P17,Brie de Meaux,1,3.10
    1169,2026-09-20,P22,Tagliatelle,2,1.30
    1169,2026-09-20,P37,Sparkling water,2,0.30
    1169,2026-09-20,P05,Free-range eggs,1,0.55
    1169,2026-09-20,P02,Baguette,1,0.60
    1169,2026-09-20,P18,Fig chutney,1,2.20
    1169,2026-09-20,P03,Butter croissant,1,0.75
    1169,2026-09-20,DELIVERY,Delivery fee,1,6.95
    1170,2026-09-20,P08,Wildflower honey,1,2.90
    1170,2026-09-20,P09,Granola,1,2.10
    1171,2026-09-20,P33,Bagels,1,0.95
    1171,2026-09-20,P05,Free-range eggs,1,0.55
    1171,2026-09-20,P05,Free-range eggs,1,0.55
    1171,2026-09-20,P21,Prosecco,2,4.50
    1171,2026-09-20,P28,Vine tomatoes,1,0.50
    1172,2026-09-20,P28,Vine tomatoes,1,0.50
    1172,2026-09-20,P33,Bagels,1,0.95
    1172,2026-09-20,P32,Smoked salmon,2,3.90
    1172,2026-09-20,DELIVERY,Delivery fee,1,6.95
    1173,2026-09-20,P10,Greek yoghurt,2,0.65
    1173,2026-09-20,P20,Rioja Reserva,2,6.20
    1173,2026-09-20,DELIVERY,Delivery fee,1,6.95
    1174,2026-09-20,P12,Moka pot,1,11.50
    1174,2026-09-20,P11,Espresso beans,1,4.80
    1174,2026-09-20,P03,Butter croissant,1,0.75
    1175,2026-09-20,P34,Cream cheese,1,0.60
    1175,2026-09-20,P32,Smoked salmon,1,3.90
    1176,2026-09-20,P03,Butter croissant,4,0.75
    1176,2026-09-20,DELIVERY,Delivery fee,1,6.95
    1177,2026-09-21,P20,Rioja Reserva,1,6.20
    1177,2026-09-21,P18,Fig chutney,1,2.20
    1177,2026-09-21,P05,Free-range eggs,1,0.55
    1177,2026-09-21,P17,Brie de Meaux,1,3.10
    1178,2026-09-21,P28,Vine tomatoes,3,0.50
    1178,2026-09-21,P27,Burrata,1,2.40
    1179,2026-09-21,P25,Olive oil,1,4.20
    1179,2026-09-21,P04,Whole milk,3,0.15
    1179,2026-09-21,P05,Free-range eggs,1,0.55
    1180,2026-09-21,P07,Strawberry jam,1,1.60
    1180,2026-09-21,P19,Oat crackers,1,1.10
    1180,2026-09-21,P01,Sourdough loaf,2,1.40
    1181,2026-09-21,P34,Cream cheese,1,0.60
    1181,2026-09-21,P32,Smoked salmon,1,3.90
    1182,2026-09-21,P25,Olive oil,1,4.20
    1182,2026-09-21,P27,Burrata,2,2.40
    1183,2026-09-21,P04,Whole milk,1,0.15
    1184,2026-09-21,P05,Free-range eggs,1,0.55
    1184,2026-09-21,P27,Burrata,2,2.40
    1184,2026-09-21,P37,Sparkling water,1,0.30
    1184,2026-09-21,P06,Salted butter,1,0.70
    1184,2026-09-21,DELIVERY,Delivery fee,1,6.95
    1185,2026-09-21,P04,Whole milk,1,0.15
    1185,2026-09-21,P10,Greek yoghurt,1,0.65
    1186,2026-09-21,P04,Whole milk,1,0.15
    1186,2026-09-21,DELIVERY,Delivery fee,1,6.95
    1187,2026-09-21,P33,Bagels,2,0.95
    1187,2026-09-21,P34,Cream cheese,1,0.60
    1188,2026-09-22,P28,Vine tomatoes,3,0.50
    1189,2026-09-22,P08,Wildflower honey,1,2.90
    1189,2026-09-22,P09,Granola,2,2.10
    1189,2026-09-22,P10,Greek yoghurt,1,0.65
    1190,2026-09-22,P10,Greek yoghurt,2,0.65
    1190,2026-09-22,P35,Dark chocolate,1,1.35
    1190,2026-09-22,P09,Granola,1,2.10
    1191,2026-09-22,P08,Wildflower honey,1,2.90
    1191,2026-09-22,P03,Butter croissant,4,0.75
    1191,2026-09-22,P04,Whole milk,2,0.15
    1191,2026-09-22,P32,Smoked salmon,1,3.90
    1191,2026-09-22,P10,Greek yoghurt,1,0.65
    1192,2026-09-22,P37,Sparkling water,1,0.30
    1193,2026-09-22,P14,Earl Grey tea,1,2.30
    1193,2026-09-22,DELIVERY,Delivery fee,1,6.95
    1194,2026-09-22,P08,Wildflower honey,1,2.90
    1194,2026-09-22,P19,Oat crackers,1,1.10
    1194,2026-09-22,P09,Granola,1,2.10
    1195,2026-09-22,P22,Tagliatelle,2,1.30
    1195,2026-09-22,P23,Basil pesto,1,1.90
    1196,2026-09-22,P03,Butter croissant,3,0.75
    1196,2026-09-22,P09,Granola,2,2.10
    1196,2026-09-22,P38,Bananas,1,-0.10
    1196,2026-09-22,DELIVERY,Delivery fee,1,6.95
    1197,2026-09-22,P22,Tagliatelle,2,1.30
    1197,2026-09-22,P18,Fig chutney,1,2.20
    1197,2026-09-22,P20,Rioja Reserva,2,6.20
    1197,2026-09-22,P17,Brie de Meaux,1,3.10
    1198,2026-09-22,P37,Sparkling water,4,0.30
    1198,2026-09-22,DELIVERY,Delivery fee,1,6.95
    1199,2026-09-22,P19,Oat crackers,1,1.10
    1200,2026-09-22,P06,Salted butter,1,0.70
    1201,2026-09-22,P34,Cream cheese,1,0.60
    1201,2026-09-22,P33,Bagels,1,0.95
    1201,2026-09-22,P32,Smoked salmon,2,3.90
    1201,2026-09-22,DELIVERY,Delivery fee,1,6.95
    1202,2026-09-23,P11,Espresso beans,1,4.80
    1202,2026-09-23,P28,Vine tomatoes,3,0.50
    1203,2026-09-23,P23,Basil pesto,1,1.90
    1203,2026-09-23,P24,Parmesan,1,3.40
    1203,2026-09-23,P22,Tagliatelle,2,1.30
    1203,2026-09-23,P37,Sparkling water,2,0.30
    1203,2026-09-23,DELIVERY,Delivery fee,1,6.95
    1204,2026-09-23,P27,Burrata,1,2.40
    1204,2026-09-23,P35,Dark chocolate,3,1.35
    1204,2026-09-23,P38,Bananas,1,-0.10
    1204,2026-09-23,P28,Vine tomatoes,1,0.50
    1204,2026-09-23,P34,Cream cheese,1,0.60
    1205,2026-09-23,P05,Free-range eggs,1,0.55
    1205,2026-09-23,DELIVERY,Delivery fee,1,6.95
    1206,2026-09-23,P33,Bagels,1,0.95
    1206,2026-09-23,P34,Cream cheese,1,0.60
    1206,2026-09-23,P32,Smoked salmon,1,3.90
    1206,2026-09-23,P11,Espresso beans,1,4.80
    1207,2026-09-23,P14,Earl Grey tea,1,2.30
    1207,2026-09-23,P03,Butter croissant,1,0.75
    1207,2026-09-23,P15,Shortbread,1,1.50
    1207,2026-09-23,P02,Baguette,3,0.60
    1207,2026-09-23,P28,Vine tomatoes,1,0.50
    1208,2026-09-23,P28,Vine tomatoes,2,0.50
    1208,2026-09-23,P03,Butter croissant,1,0.75
    1208,2026-09-23,P05,Free-range eggs,2,0.55
    1208,2026-09-23,DELIVERY,Delivery fee,1,6.95
    1209,2026-09-23,P28,Vine tomatoes,1,0.50
    1210,2026-09-23,P23,Basil pesto,1,1.90
    1211,2026-09-23,P10,Greek yoghurt,2,0.65
    1211,2026-09-23,P10,Greek yoghurt,1,0.65
    1211,2026-09-23,P09,Granola,1,2.10
    1212,2026-09-23,P22,Tagliatelle,2,1.30
    1213,2026-09-24,P20,Rioja Reserva,2,6.20
    1213,2026-09-24,P06,Salted butter,2,0.70
    1213,2026-09-24,P14,Earl Grey tea,2,2.30
    1213,2026-09-24,P03,Butter croissant,2,0.75
    1213,2026-09-24,P15,Shortbread,1,1.50
    1214,2026-09-24,P08,Wildflower honey,1,2.90
    1215,2026-09-24,P03,Butter croissant,2,0.75
    1215,2026-09-24,DELIVERY,Delivery fee,1,6.95
    1216,2026-09-24,P02,Baguette,3,0.60
    1216,2026-09-24,P05,Free-range eggs,1,0.55
    1217,2026-09-24,P38,Bananas,2,-0.10
    1217,2026-09-24,P15,Shortbread,1,1.50
    1218,2026-09-24,P05,Free-range eggs,2,0.55
    1218,2026-09-24,P22,Tagliatelle,1,1.30
    1218,2026-09-24,P03,Butter croissant,3,0.75
    1218,2026-09-24,P30,Pizza stone,1,14.00
    1218,2026-09-24,P23,Basil pesto,1,1.90
    1218,2026-09-24,P28,Vine tomatoes,2,0.50
    1219,2026-09-24,P10,Greek yoghurt,1,0.65
    1219,2026-09-24,P27,Burrata,1,2.40
    1219,2026-09-24,DELIVERY,Delivery fee,1,6.95
    1220,2026-09-24,P10,Greek yoghurt,2,0.65
    1221,2026-09-24,P24,Parmesan,1,3.40
    1221,2026-09-24,P22,Tagliatelle,1,1.30
    1221,2026-09-24,P02,Baguette,1,0.60
    1221,2026-09-24,P23,Basil pesto,1,1.90
    1222,2026-09-24,P05,Free-range eggs,1,0.55
    1223,2026-09-24,P18,Fig chutney,1,2.20
    1223,2026-09-24,P19,Oat crackers,1,1.10
    1223,2026-09-24,P17,Brie de Meaux,1,3.10
    1224,2026-09-25,P01,Sourdough loaf,1,1.40
    1224,2026-09-25,P14,Earl Grey tea,1,2.30
    1225,2026-09-25,P02,Baguette,1,0.60
    1225,2026-09-25,P37,Sparkling water,2,0.30
    1225,2026-09-25,P31,Mozzarella,2,0.85
    1226,2026-09-25,P22,Tagliatelle,1,1.30
    1226,2026-09-25,P24,Parmesan,1,3.40
    1227,2026-09-25,P04,Whole milk,2,0.15
    1227,2026-09-25,P01,Sourdough loaf,2,1.40
    1228,2026-09-25,P19,Oat crackers,1,1.10
    1228,2026-09-25,P18,Fig chutney,1,2.20
    1228,2026-09-25,P20,Rioja Reserva,1,6.20
    1228,2026-09-25,P17,Brie de Meaux,1,3.10
    1229,2026-09-25,P07,Strawberry jam,1,1.60
    1230,2026-09-25,P25,Olive oil,1,4.20
    1230,2026-09-25,P27,Burrata,1,2.40
    1230,2026-09-25,P28,Vine tomatoes,2,0.50
    1231,2026-09-25,P09,Granola,1,2.10
    1231,2026-09-25,P35,Dark chocolate,2,1.35
    1231,2026-09-25,P02,Baguette,1,0.60
    1231,2026-09-25,P10,Greek yoghurt,1,0.65
    1232,2026-09-25,P31,Mozzarella,1,0.85
    1233,2026-09-25,P31,Mozzarella,2,0.85
    1233,2026-09-25,P30,Pizza stone,1,14.00
    1233,2026-09-25,P02,Baguette,1,0.60
    1233,2026-09-25,P29,Pizza flour,1,0.90
    1233,2026-09-25,DELIVERY,Delivery fee,1,6.95
    1234,2026-09-25,P02,Baguette,-2,0.60
    1235,2026-09-25,P21,Prosecco,2,4.50
    1235,2026-09-25,P22,Tagliatelle,1,1.30
    1235,2026-09-25,P33,Bagels,1,0.95
    1235,2026-09-25,P32,Smoked salmon,1,3.90
    1236,2026-09-26,P25,Olive oil,1,4.20
    1236,2026-09-26,P04,Whole milk,1,0.15
    1236,2026-09-26,P22,Tagliatelle,1,1.30
    1236,2026-09-26,P24,Parmesan,1,3.40
    1236,2026-09-26,P02,Baguette,3,0.60
    1237,2026-09-26,P07,Strawberry jam,1,1.60
    1238,2026-09-26,P15,Shortbread,1,1.50
    1238,2026-09-26,P02,Baguette,1,0.60
    1238,2026-09-26,P14,Earl Grey tea,1,2.30
    1239,2026-09-26,P14,Earl Grey tea,1,2.30
    1239,2026-09-26,P14,Earl Grey tea,1,2.30
    1239,2026-09-26,P02,Baguette,3,0.60
    1239,2026-09-26,DELIVERY,Delivery fee,1,6.95
    1240,2026-09-26,P23,Basil pesto,1,1.90
    1240,2026-09-26,P24,Parmesan,1,3.40
    1240,2026-09-26,P22,Tagliatelle,1,1.30
    1241,2026-09-26,P28,Vine tomatoes,1,0.50
    1241,2026-09-26,P27,Burrata,2,2.40
    1242,2026-09-26,P27,Burrata,2,2.40
    1242,2026-09-26,P17,Brie de Meaux,1,3.10
    1242,2026-09-26,P01,Sourdough loaf,1,1.40
    1243,2026-09-26,P34,Cream cheese,1,0.60
    1243,2026-09-26,P02,Baguette,1,0.60
    1243,2026-09-26,P10,Greek yoghurt,2,0.65
    1243,2026-09-26,P05,Free-range eggs,2,0.55
    1244,2026-09-26,P09,Granola,1,2.10
    1244,2026-09-26,P10,Greek yoghurt,1,0.65
    1245,2026-09-26,P03,Butter croissant,4,0.75
    1245,2026-09-26,DELIVERY,Delivery fee,1,6.95
    1246,2026-09-26,P28,Vine tomatoes,1,0.50
    1246,2026-09-26,P25,Olive oil,1,4.20
    1246,2026-09-26,P27,Burrata,1,2.40
    1246,2026-09-26,P05,Free-range eggs,1,0.55
    1247,2026-09-26,P37,Sparkling water,4,0.30
    1248,2026-09-26,P05,Free-range eggs,2,0.55
    1248,2026-09-26,P01,Sourdough loaf,1,1.40
    1249,2026-09-26,P28,Vine tomatoes,2,0.50
    1249,2026-09-26,P15,Shortbread,2,1.50
    1249,2026-09-26,P11,Espresso beans,1,4.80
    1249,2026-09-26,P38,Bananas,1,-0.10
    1249,2026-09-26,P35,Dark chocolate,1,1.35
    1249,2026-09-26,P01,Sourdough loaf,1,1.40
    1250,2026-09-26,P12,Moka pot,1,11.50
    1250,2026-09-26,P11,Espresso beans,1,4.80
    1251,2026-09-26,P01,Sourdough loaf,2,1.40
    1251,2026-09-26,P21,Prosecco,1,4.50
    1252,2026-09-26,P27,Burrata,1,2.40
    1253,2026-09-26,P14,Earl Grey tea,1,2.30
    1253,2026-09-26,P15,Shortbread,1,1.50
    1254,2026-09-26,P02,Baguette,2,0.60
    1255,2026-09-27,P04,Whole milk,2,0.15
    1255,2026-09-27,P12,Moka pot,1,11.50
    1255,2026-09-27,P11,Espresso beans,2,4.80
    1255,2026-09-27,DELIVERY,Delivery fee,1,6.95
    1256,2026-09-27,P34,Cream cheese,1,0.60
    1256,2026-09-27,P33,Bagels,1,0.95
    1257,2026-09-27,P22,Tagliatelle,1,1.30
    1257,2026-09-27,P23,Basil pesto,1,1.90
    1257,2026-09-27,P23,Basil pesto,2,1.90
    1257,2026-09-27,P24,Parmesan,1,3.40
    1258,2026-09-27,P28,Vine tomatoes,2,0.50
    1258,2026-09-27,P27,Burrata,1,2.40
    1258,2026-09-27,P28,Vine tomatoes,2,0.50
    1258,2026-09-27,P25,Olive oil,1,4.20
    1259,2026-09-27,P02,Baguette,2,0.60
    1260,2026-09-27,P05,Free-range eggs,1,0.55
    1260,2026-09-27,P31,Mozzarella,1,0.85
    1260,2026-09-27,P28,Vine tomatoes,1,0.50
    1260,2026-09-27,DELIVERY,Delivery fee,1,6.95
    1261,2026-09-27,P34,Cream cheese,1,0.60
    1261,2026-09-27,P18,Fig chutney,1,2.20
    1261,2026-09-27,P25,Olive oil,1,4.20
    1262,2026-09-27,P35,Dark chocolate,1,1.35
    1263,2026-09-27,P09,Granola,1,2.10
    1263,2026-09-27,P01,Sourdough loaf,1,1.40
    1263,2026-09-27,P11,Espresso beans,1,4.80
    1263,2026-09-27,P04,Whole milk,1,0.15
    1263,2026-09-27,P09,Granola,2,2.10
    1263,2026-09-27,DELIVERY,Delivery fee,1,6.95
    1264,2026-09-27,P34,Cream cheese,1,0.60
    1264,2026-09-27,P32,Smoked salmon,2,3.90
    1264,2026-09-27,P33,Bagels,1,0.95
    1265,2026-09-27,P02,Baguette,2,0.60
    1265,2026-09-27,P17,Brie de Meaux,1,3.10
    1265,2026-09-27,P19,Oat crackers,1,1.10
    1265,2026-09-27,P20,Rioja Reserva,2,6.20
    1266,2026-09-27,P38,Bananas,2,-0.10
    1266,2026-09-27,P33,Bagels,1,0.95
    1266,2026-09-27,P06,Salted butter,1,0.70
    1267,2026-09-28,P06,Salted butter,1,0.70
    1267,2026-09-28,P36,Gift box,1,2.60
    1267,2026-09-28,P22,Tagliatelle,1,1.30
    1267,2026-09-28,P23,Basil pesto,1,1.90
    1268,2026-09-28,P33,Bagels,1,0.95
    1268,2026-09-28,P34,Cream cheese,1,0.60
    1268,2026-09-28,P23,Basil pesto,1,1.90
    1269,2026-09-28,P17,Brie de Meaux,1,3.10
    1270,2026-09-28,P23,Basil pesto,2,1.90
    1270,2026-09-28,P22,Tagliatelle,2,1.30
    1270,2026-09-28,P24,Parmesan,1,3.40
    1270,2026-09-28,P02,Baguette,1,0.60
    1270,2026-09-28,P24,Parmesan,1,3.40
    1270,2026-09-28,DELIVERY,Delivery fee,1,6.95
    1271,2026-09-28,P13,Coffee grinder,1,19.00
    1271,2026-09-28,P02,Baguette,1,0.60
    1271,2026-09-28,P37,Sparkling water,2,0.30
    1271,2026-09-28,P12,Moka pot,1,11.50
    1271,2026-09-28,P01,Sourdough loaf,2,1.40
    1271,2026-09-28,P32,Smoked salmon,1,3.90
    1272,2026-09-28,P05,Free-range eggs,1,0.55
    1272,2026-09-28,P05,Free-range eggs,1,0.55
    1272,2026-09-28,P14,Earl Grey tea,1,2.30
    1272,2026-09-28,P35,Dark chocolate,2,1.35
    1272,2026-09-28,DELIVERY,Delivery fee,1,6.95
    1273,2026-09-28,P08,Wildflower honey,1,2.90
    1273,2026-09-28,DELIVERY,Delivery fee,1,6.95
    1274,2026-09-28,P04,Whole milk,1,0.15
    1274,2026-09-28,P30,Pizza stone,1,14.00
    1274,2026-09-28,P06,Salted butter,1,0.70
    1275,2026-09-28,P22,Tagliatelle,2,1.30
    1276,2026-09-28,P29,Pizza flour,2,0.90
    1276,2026-09-28,P30,Pizza stone,1,14.00
    1276,2026-09-28,P31,Mozzarella,1,0.85
    1277,2026-09-28,P28,Vine tomatoes,1,0.50
    1277,2026-09-28,P25,Olive oil,1,4.20
    1277,2026-09-28,P27,Burrata,1,2.40
    1277,2026-09-28,DELIVERY,Delivery fee,1,6.95
    1278,2026-09-28,P10,Greek yoghurt,1,0.65
    1278,2026-09-28,P09,Granola,2,2.10
    1279,2026-09-28,P32,Smoked salmon,1,3.90
    1279,2026-09-28,P34,Cream cheese,1,0.60
    1279,2026-09-28,P33,Bagels,1,0.95
    1279,2026-09-28,P10,Greek yoghurt,1,0.65
    1280,2026-09-28,P33,Bagels,2,0.95
    1280,2026-09-28,P32,Smoked salmon,2,3.90
    1281,2026-09-29,P32,Smoked salmon,1,3.90
    1281,2026-09-29,P02,Baguette,1,0.60
    1281,2026-09-29,P01,Sourdough loaf,2,1.40
    1281,2026-09-29,P22,Tagliatelle,1,1.30
    1281,2026-09-29,P33,Bagels,1,0.95
    1282,2026-09-29,P02,Baguette,1,0.60
    1282,2026-09-29,P23,Basil pesto,1,1.90
    1282,2026-09-29,P22,Tagliatelle,2,1.30
    1282,2026-09-29,P24,Parmesan,1,3.40
    1283,2026-09-29,P17,Brie de Meaux,1,3.10
    1283,2026-09-29,P18,Fig chutney,1,2.20
    1283,2026-09-29,P20,Rioja Reserva,3,6.20
    1284,2026-09-29,P03,Butter croissant,1,0.75
    1284,2026-09-29,P01,Sourdough loaf,2,1.40
    1284,2026-09-29,P22,Tagliatelle,1,1.30
    1284,2026-09-29,P23,Basil pesto,2,1.90
    1284,2026-09-29,DELIVERY,Delivery fee,1,6.95
    1285,2026-09-29,P38,Bananas,1,-0.10
    1286,2026-09-29,P14,Earl Grey tea,2,2.30
    1286,2026-09-29,P15,Shortbread,1,1.50
    1286,2026-09-29,P10,Greek yoghurt,2,0.65
    1287,2026-09-29,P25,Olive oil,1,4.20
    1287,2026-09-29,P27,Burrata,1,2.40
    1288,2026-09-29,P15,Shortbread,1,1.50
    1288,2026-09-29,P05,Free-range eggs,2,0.55
    1288,2026-09-29,P14,Earl Grey tea,1,2.30
    1289,2026-09-29,P01,Sourdough loaf,1,1.40
    1289,2026-09-29,P34,Cream cheese,1,0.60
    1289,2026-09-29,P32,Smoked salmon,1,3.90
    1290,2026-09-29,P06,Salted butter,1,0.70
    1290,2026-09-29,P38,Bananas,1,-0.10
    1290,2026-09-29,P06,Salted butter,2,0.70
    1291,2026-09-30,P37,Sparkling water,1,0.30
    1292,2026-09-30,P01,Sourdough loaf,1,1.40
    1292,2026-09-30,DELIVERY,Delivery fee,1,6.95
    1293,2026-09-30,P14,Earl Grey tea,2,2.30
    1293,2026-09-30,P15,Shortbread,1,1.50
    1293,2026-09-30,P15,Shortbread,1,1.50
    1294,2026-09-30,P35,Dark chocolate,3,1.35
    1295,2026-09-30,P15,Shortbread,1,1.50
    1295,2026-09-30,P11,Espresso beans,1,4.80
    1295,2026-09-30,P13,Coffee grinder,1,19.00
    1295,2026-09-30,P19,Oat crackers,1,1.10
    1295,2026-09-30,P04,Whole milk,2,0.15
    1296,2026-09-30,P02,Baguette,1,0.60
    1296,2026-09-30,P33,Bagels,1,0.95
    1296,2026-09-30,P15,Shortbread,1,1.50
    1297,2026-09-30,P02,Baguette,3,0.60
    1297,2026-09-30,P03,Butter croissant,2,0.75
    1297,2026-09-30,P19,Oat crackers,1,1.10
    1297,2026-09-30,P18,Fig chutney,1,2.20
    1297,2026-09-30,P20,Rioja Reserva,1,6.20
    1297,2026-09-30,P04,Whole milk,1,0.15
    1297,2026-09-30,P17,Brie de Meaux,1,3.10
    1298,2026-09-30,P10,Greek yoghurt,1,0.65
    1298,2026-09-30,P07,Strawberry jam,1,1.60
    1299,2026-09-30,P25,Olive oil,1,4.20
    1299,2026-09-30,P01,Sourdough loaf,1,1.40
    1299,2026-09-30,P23,Basil pesto,1,1.90
    1299,2026-09-30,P24,Parmesan,1,3.40
    1299,2026-09-30,P01,Sourdough loaf,1,1.40
    1299,2026-09-30,P22,Tagliatelle,1,1.30
    1300,2026-09-30,P28,Vine tomatoes,1,0.50
    1300,2026-09-30,P27,Burrata,1,2.40
    1301,2026-09-30,P22,Tagliatelle,2,1.30
    1301,2026-09-30,P03,Butter croissant,2,0.75
    1301,2026-09-30,P33,Bagels,1,0.95
    1301,2026-09-30,P32,Smoked salmon,1,3.90
    1301,2026-09-30,P27,Burrata,1,2.40
    1302,2026-09-30,P08,Wildflower honey,1,2.90
    1302,2026-09-30,P09,Granola,1,2.10
    1303,2026-10-01,P23,Basil pesto,1,1.90
    1303,2026-10-01,P03,Butter croissant,1,0.75
    1303,2026-10-01,P22,Tagliatelle,1,1.30
    1304,2026-10-01,P10,Greek yoghurt,1,0.65
    1304,2026-10-01,P37,Sparkling water,2,0.30
    1304,2026-10-01,P06,Salted butter,1,0.70
    1304,2026-10-01,P10,Greek yoghurt,1,0.65
    1304,2026-10-01,P09,Granola,1,2.10
    1305,2026-10-01,P20,Rioja Reserva,3,6.20
    1305,2026-10-01,P17,Brie de Meaux,1,3.10
    1306,2026-10-01,P32,Smoked salmon,1,3.90
    1306,2026-10-01,P33,Bagels,1,0.95
    1306,2026-10-01,P34,Cream cheese,1,0.60
    1307,2026-10-01,P03,Butter croissant,1,0.75
    1307,2026-10-01,P28,Vine tomatoes,3,0.50
    1308,2026-10-01,P09,Granola,2,2.10
    1309,2026-10-01,P09,Granola,1,2.10
    1309,2026-10-01,P10,Greek yoghurt,2,0.65
    1309,2026-10-01,P21,Prosecco,1,4.50
    1309,2026-10-01,P08,Wildflower honey,1,2.90
    1309,2026-10-01,P11,Espresso beans,1,4.80
    1310,2026-10-01,P02,Baguette,1,0.60
    1311,2026-10-01,P32,Smoked salmon,1,3.90
    1311,2026-10-01,P33,Bagels,1,0.95
    1311,2026-10-01,P34,Cream cheese,1,0.60
    1312,2026-10-01,P17,Brie de Meaux,1,3.10
    1312,2026-10-01,P20,Rioja Reserva,2,6.20
    1312,2026-10-01,P18,Fig chutney,1,2.20
    1313,2026-10-01,P32,Smoked salmon,2,3.90
    1313,2026-10-01,P34,Cream cheese,1,0.60
    1313,2026-10-01,P33,Bagels,2,0.95
    1314,2026-10-01,P06,Salted butter,1,0.70
    1315,2026-10-02,P15,Shortbread,1,1.50
    1315,2026-10-02,P14,Earl Grey tea,2,2.30
    1316,2026-10-02,P16,Aged cheddar,1,2.60
    1316,2026-10-02,P04,Whole milk,1,0.15
    1316,2026-10-02,P10,Greek yoghurt,2,0.65
    1316,2026-10-02,P33,Bagels,1,0.95
    1317,2026-10-02,P35,Dark chocolate,2,1.35
    1317,2026-10-02,P31,Mozzarella,1,0.85
    1317,2026-10-02,P15,Shortbread,1,1.50
    1317,2026-10-02,P38,Bananas,1,-0.10
    1317,2026-10-02,P02,Baguette,1,0.60
    1317,2026-10-02,DELIVERY,Delivery fee,1,6.95
    1318,2026-10-02,P29,Pizza flour,1,0.90
    1318,2026-10-02,P07,Strawberry jam,1,1.60
    1318,2026-10-02,P31,Mozzarella,1,0.85
    1318,2026-10-02,P37,Sparkling water,2,0.30
    1319,2026-10-02,P35,Dark chocolate,1,1.35
    1320,2026-10-02,P09,Granola,1,2.10
    1320,2026-10-02,P15,Shortbread,2,1.50
    1320,2026-10-02,P14,Earl Grey tea,1,2.30
    1320,2026-10-02,DELIVERY,Delivery fee,1,6.95
    1321,2026-10-02,P07,Strawberry jam,1,1.60
    1321,2026-10-02,P28,Vine tomatoes,3,0.50
    1322,2026-10-02,P22,Tagliatelle,1,1.30
    1322,2026-10-02,P15,Shortbread,1,1.50
    1322,2026-10-02,P14,Earl Grey tea,1,2.30
    1322,2026-10-02,P01,Sourdough loaf,1,1.40
    1322,2026-10-02,P15,Shortbread,2,1.50
    1322,2026-10-02,P10,Greek yoghurt,1,0.65
    1322,2026-10-02,P20,Rioja Reserva,1,6.20
    1322,2026-10-02,P10,Greek yoghurt,1,0.65
    1322,2026-10-02,P38,Bananas,1,-0.10
    1322,2026-10-02,P06,Salted butter,1,0.70
    1323,2026-10-02,P09,Granola,2,2.10
    1323,2026-10-02,P10,Greek yoghurt,1,0.65
    1323,2026-10-02,P08,Wildflower honey,1,2.90
    1324,2026-10-02,P10,Greek yoghurt,3,0.65
    1324,2026-10-02,DELIVERY,Delivery fee,1,6.95
    1325,2026-10-02,P02,Baguette,2,0.60
    1326,2026-10-03,P25,Olive oil,1,4.20
    1326,2026-10-03,P38,Bananas,1,-0.10
    1326,2026-10-03,P27,Burrata,1,2.40
    1326,2026-10-03,P28,Vine tomatoes,3,0.50
    1326,2026-10-03,P02,Baguette,2,0.60
    1326,2026-10-03,DELIVERY,Delivery fee,1,6.95
    1327,2026-10-03,P05,Free-range eggs,2,0.55
    1327,2026-10-03,P23,Basil pesto,1,1.90
    1327,2026-10-03,P33,Bagels,1,0.95
    1327,2026-10-03,P06,Salted butter,1,0.70
    1327,2026-10-03,P24,Parmesan,1,3.40
    1327,2026-10-03,P22,Tagliatelle,2,1.30
    1328,2026-10-03,P11,Espresso beans,1,4.80
    1328,2026-10-03,P12,Moka pot,1,11.50
    1329,2026-10-03,P33,Bagels,1,0.95
    1329,2026-10-03,P32,Smoked salmon,2,3.90
    1330,2026-10-03,P32,Smoked salmon,1,3.90
    1330,2026-10-03,P34,Cream cheese,1,0.60
    1330,2026-10-03,P33,Bagels,2,0.95
    1331,2026-10-03,P30,Pizza stone,1,14.00
    1331,2026-10-03,P29,Pizza flour,1,0.90
    1331,2026-10-03,DELIVERY,Delivery fee,1,6.95
    1332,2026-10-03,P38,Bananas,1,-0.10
    1333,2026-10-03,P38,Bananas,2,-0.10
    1333,2026-10-03,P28,Vine tomatoes,2,0.50
    1333,2026-10-03,P28,Vine tomatoes,1,0.50
    1333,2026-10-03,P37,Sparkling water,1,0.30
    1333,2026-10-03,P37,Sparkling water,1,0.30
    1334,2026-10-03,P27,Burrata,2,2.40
    1334,2026-10-03,P25,Olive oil,1,4.20
    1334,2026-10-03,DELIVERY,Delivery fee,1,6.95
    1335,2026-10-03,P05,Free-range eggs,2,0.55
    1336,2026-10-03,P04,Whole milk,1,0.15
    1336,2026-10-03,P18,Fig chutney,1,2.20
    1336,2026-10-03,P35,Dark chocolate,1,1.35
    1336,2026-10-03,P17,Brie de Meaux,1,3.10
    1336,2026-10-03,P19,Oat crackers,1,1.10
    1336,2026-10-03,P20,Rioja Reserva,2,6.20
    1337,2026-10-03,P05,Free-range eggs,1,0.55
    1338,2026-10-03,P14,Earl Grey tea,1,2.30
    1338,2026-10-03,P24,Parmesan,1,3.40
    1339,2026-10-03,P09,Granola,1,2.10
    1339,2026-10-03,P10,Greek yoghurt,3,0.65
    1339,2026-10-03,P04,Whole milk,3,0.15
    1340,2026-10-03,P17,Brie de Meaux,1,3.10
    1340,2026-10-03,P25,Olive oil,1,4.20
    1340,2026-10-03,P17,Brie de Meaux,1,3.10
    1340,2026-10-03,DELIVERY,Delivery fee,1,6.95
    1341,2026-10-03,P21,Prosecco,1,4.50
    1341,2026-10-03,P38,Bananas,1,-0.10
    1341,2026-10-03,P27,Burrata,2,2.40
    1341,2026-10-03,P28,Vine tomatoes,1,0.50
    1341,2026-10-03,P05,Free-range eggs,1,0.55
    1341,2026-10-03,P31,Mozzarella,2,0.85
    1341,2026-10-03,DELIVERY,Delivery fee,1,6.95
    1342,2026-10-03,P03,Butter croissant,1,0.75
    1342,2026-10-03,DELIVERY,Delivery fee,1,6.95
    1343,2026-10-03,P04,Whole milk,1,0.15
    1343,2026-10-03,P04,Whole milk,2,0.15
    1344,2026-10-03,P33,Bagels,1,0.95
    1344,2026-10-03,P32,Smoked salmon,1,3.90
    1344,2026-10-03,P32,Smoked salmon,2,3.90
    1345,2026-10-03,P11,Espresso beans,1,4.80
    1345,2026-10-03,DELIVERY,Delivery fee,1,6.95
    1346,2026-10-03,P18,Fig chutney,1,2.20
    1346,2026-10-03,P33,Bagels,1,0.95
    1346,2026-10-03,P16,Aged cheddar,1,2.60
    1346,2026-10-03,P32,Smoked salmon,2,3.90
    1346,2026-10-03,P34,Cream cheese,1,0.60
    1346,2026-10-03,P01,Sourdough loaf,1,1.40
    1346,2026-10-03,DELIVERY,Delivery fee,1,6.95
    1347,2026-10-04,P24,Parmesan,1,3.40
    1347,2026-10-04,P03,Butter croissant,2,0.75
    1347,2026-10-04,P22,Tagliatelle,2,1.30
    1348,2026-10-04,P09,Granola,2,2.10
    1349,2026-10-04,P32,Smoked salmon,1,3.90
    1349,2026-10-04,P34,Cream cheese,1,0.60
    1349,2026-10-04,P33,Bagels,1,0.95
    1350,2026-10-04,P31,Mozzarella,1,0.85
    1350,2026-10-04,P24,Parmesan,1,3.40
    1350,2026-10-04,P23,Basil pesto,1,1.90
    1350,2026-10-04,DELIVERY,Delivery fee,1,6.95
    1351,2026-10-04,P06,Salted butter,2,0.70
    1351,2026-10-04,DELIVERY,Delivery fee,1,6.95
    1352,2026-10-04,P35,Dark chocolate,1,1.35
    1352,2026-10-04,P38,Bananas,1,-0.10
    1353,2026-10-04,P03,Butter croissant,3,0.75
    1354,2026-10-04,P09,Granola,2,2.10
    1354,2026-10-04,P10,Greek yoghurt,3,0.65
    1355,2026-10-04,P02,Baguette,1,0.60
    1355,2026-10-04,P01,Sourdough loaf,1,1.40
    1355,2026-10-04,P18,Fig chutney,1,2.20
    1355,2026-10-04,P17,Brie de Meaux,1,3.10
    1355,2026-10-04,DELIVERY,Delivery fee,1,6.95
    1356,2026-10-04,P05,Free-range eggs,1,0.55
    1356,2026-10-04,DELIVERY,Delivery fee,1,6.95
    1357,2026-10-04,P22,Tagliatelle,1,1.30
    1357,2026-10-04,P23,Basil pesto,1,1.90
    1357,2026-10-04,P06,Salted butter,1,0.70
    1357,2026-10-04,P24,Parmesan,1,3.40
    1357,2026-10-04,DELIVERY,Delivery fee,1,6.95
    1358,2026-10-04,P05,Free-range eggs,2,0.55
    1359,2026-10-04,P03,Butter croissant,2,0.75
    1360,2026-10-05,P01,Sourdough loaf,2,1.40
    1360,2026-10-05,P21,Prosecco,2,4.50
    1360,2026-10-05,DELIVERY,Delivery fee,1,6.95
    1361,2026-10-05,P32,Smoked salmon,1,3.90
    1361,2026-10-05,P22,Tagliatelle,1,1.30
    1361,2026-10-05,P24,Parmesan,1,3.40
    1361,2026-10-05,P10,Greek yoghurt,2,0.65
    1362,2026-10-05,P01,Sourdough loaf,2,1.40
    1362,2026-10-05,P23,Basil pesto,1,1.90
    1362,2026-10-05,P34,Cream cheese,1,0.60
    1362,2026-10-05,P01,Sourdough loaf,2,1.40
    1362,2026-10-05,P22,Tagliatelle,1,1.30
    1362,2026-10-05,P24,Parmesan,1,3.40
    1363,2026-10-05,P04,Whole milk,1,0.15
    1363,2026-10-05,P05,Free-range eggs,1,0.55
    1363,2026-10-05,P15,Shortbread,1,1.50
    1363,2026-10-05,P35,Dark chocolate,1,1.35
    1363,2026-10-05,P38,Bananas,1,-0.10
    1363,2026-10-05,P21,Prosecco,1,4.50
    1364,2026-10-05,P28,Vine tomatoes,2,0.50
    1364,2026-10-05,P27,Burrata,1,2.40
    1364,2026-10-05,P25,Olive oil,1,4.20
    1365,2026-10-05,P07,Strawberry jam,1,1.60
    1365,2026-10-05,P15,Shortbread,1,1.50
    1365,2026-10-05,DELIVERY,Delivery fee,1,6.95
    1366,2026-10-05,P28,Vine tomatoes,1,0.50
    1367,2026-10-05,P10,Greek yoghurt,2,0.65
    1367,2026-10-05,P35,Dark chocolate,1,1.35
    1367,2026-10-05,P25,Olive oil,1,4.20
    1367,2026-10-05,P27,Burrata,1,2.40
    1368,2026-10-05,P16,Aged cheddar,1,2.60
    1369,2026-10-05,P17,Brie de Meaux,1,3.10
    1370,2026-10-05,P11,Espresso beans,2,4.80
    1370,2026-10-05,P11,Espresso beans,1,4.80
    1371,2026-10-05,P35,Dark chocolate,1,1.35
    1371,2026-10-05,P38,Bananas,2,-0.10
    1371,2026-10-05,P22,Tagliatelle,1,1.30
    1371,2026-10-05,P24,Parmesan,1,3.40
    1371,2026-10-05,P23,Basil pesto,1,1.90
    1372,2026-10-05,P22,Tagliatelle,2,1.30
    1372,2026-10-05,P10,Greek yoghurt,1,0.65
    1372,2026-10-05,P19,Oat crackers,2,1.10
    1372,2026-10-05,P09,Granola,1,2.10
    1372,2026-10-05,P17,Brie de Meaux,1,3.10
    1372,2026-10-05,P05,Free-range eggs,1,0.55
    1372,2026-10-05,P04,Whole milk,2,0.15
    1372,2026-10-05,P03,Butter croissant,3,0.75
    1372,2026-10-05,P18,Fig chutney,1,2.20
    1372,2026-10-05,P10,Greek yoghurt,1,0.65
    1372,2026-10-05,DELIVERY,Delivery fee,1,6.95
    1373,2026-10-06,P05,Free-range eggs,1,0.55
    1373,2026-10-06,P01,Sourdough loaf,2,1.40
    1373,2026-10-06,P28,Vine tomatoes,3,0.50
    1373,2026-10-06,P03,Butter croissant,2,0.75
    1373,2026-10-06,P02,Baguette,1,0.60
    1373,2026-10-06,P38,Bananas,1,-0.10
    1373,2026-10-06,P01,Sourdough loaf,2,1.40
    1373,2026-10-06,P38,Bananas,1,-0.10
    1373,2026-10-06,DELIVERY,Delivery fee,1,6.95
    1374,2026-10-06,P34,Cream cheese,1,0.60
    1374,2026-10-06,P33,Bagels,1,0.95
    1374,2026-10-06,P32,Smoked salmon,1,3.90
    1375,2026-10-06,P09,Granola,1,2.10
    1375,2026-10-06,P32,Smoked salmon,1,3.90
    1375,2026-10-06,P06,Salted butter,2,0.70
    1375,2026-10-06,P34,Cream cheese,1,0.60
    1375,2026-10-06,P33,Bagels,1,0.95
    1376,2026-10-06,P24,Parmesan,1,3.40
    1376,2026-10-06,P23,Basil pesto,1,1.90
    1376,2026-10-06,P03,Butter croissant,1,0.75
    1376,2026-10-06,DELIVERY,Delivery fee,1,6.95
    1377,2026-10-06,P06,Salted butter,1,0.70
    1377,2026-10-06,P28,Vine tomatoes,1,0.50
    1377,2026-10-06,P32,Smoked salmon,1,3.90
    1377,2026-10-06,P04,Whole milk,1,0.15
    1377,2026-10-06,P38,Bananas,1,-0.10
    1377,2026-10-06,DELIVERY,Delivery fee,1,6.95
    1378,2026-10-06,P30,Pizza stone,1,14.00
    1379,2026-10-06,P24,Parmesan,1,3.40
    1380,2026-10-06,P02,Baguette,1,0.60
    1380,2026-10-06,DELIVERY,Delivery fee,1,6.95
    1381,2026-10-06,P11,Espresso beans,1,4.80
    1381,2026-10-06,DELIVERY,Delivery fee,1,6.95
    1382,2026-10-06,P14,Earl Grey tea,2,2.30
    1382,2026-10-06,P05,Free-range eggs,1,0.55
    1382,2026-10-06,P15,Shortbread,1,1.50
    1382,2026-10-06,P19,Oat crackers,2,1.10
    1382,2026-10-06,DELIVERY,Delivery fee,1,6.95
    1383,2026-10-07,P37,Sparkling water,1,0.30
    1384,2026-10-07,P27,Burrata,2,2.40
    1385,2026-10-07,P16,Aged cheddar,1,2.60
    1386,2026-10-07,P16,Aged cheddar,1,2.60
    1387,2026-10-07,P08,Wildflower honey,1,2.90
    1387,2026-10-07,P09,Granola,1,2.10
    1387,2026-10-07,DELIVERY,Delivery fee,1,6.95
    1388,2026-10-07,P25,Olive oil,1,4.20
    1388,2026-10-07,P02,Baguette,2,0.60
    1389,2026-10-07,P14,Earl Grey tea,2,2.30
    1389,2026-10-07,P15,Shortbread,1,1.50
    1390,2026-10-07,P09,Granola,1,2.10
    1390,2026-10-07,P10,Greek yoghurt,1,0.65
    1390,2026-10-07,P32,Smoked salmon,1,3.90
    1391,2026-10-07,P03,Butter croissant,2,0.75
    1391,2026-10-07,DELIVERY,Delivery fee,1,6.95
    1392,2026-10-07,P05,Free-range eggs,1,0.55
    1392,2026-10-07,P05,Free-range eggs,1,0.55
    1392,2026-10-07,P20,Rioja Reserva,1,6.20
    1392,2026-10-07,P17,Brie de Meaux,1,3.10
    1392,2026-10-07,P18,Fig chutney,1,2.20
    1392,2026-10-07,P11,Espresso beans,1,4.80
    1393,2026-10-08,P12,Moka pot,1,11.50
    1393,2026-10-08,P13,Coffee grinder,1,19.00
    1393,2026-10-08,P11,Espresso beans,1,4.80
    1394,2026-10-08,P03,Butter croissant,1,0.75
    1394,2026-10-08,P14,Earl Grey tea,1,2.30
    1395,2026-10-08,P34,Cream cheese,1,0.60
    1395,2026-10-08,P05,Free-range eggs,1,0.55
    1396,2026-10-08,P08,Wildflower honey,1,2.90
    1397,2026-10-08,P36,Gift box,1,2.60
    1397,2026-10-08,P21,Prosecco,2,4.50
    1397,2026-10-08,P35,Dark chocolate,2,1.35
    1398,2026-10-08,P28,Vine tomatoes,2,0.50
    1398,2026-10-08,P10,Greek yoghurt,1,0.65
    1399,2026-10-08,P02,Baguette,1,0.60
    1400,2026-10-08,P11,Espresso beans,1,4.80
    1400,2026-10-08,P01,Sourdough loaf,2,1.40
    1400,2026-10-08,P04,Whole milk,2,0.15
    1400,2026-10-08,P04,Whole milk,1,0.15
    1401,2026-10-08,P31,Mozzarella,1,0.85
    1401,2026-10-08,P04,Whole milk,1,0.15
    1401,2026-10-08,P15,Shortbread,2,1.50
    1402,2026-10-08,P35,Dark chocolate,1,1.35
    1402,2026-10-08,P04,Whole milk,1,0.15
    1402,2026-10-08,P21,Prosecco,1,4.50
    1403,2026-10-08,P22,Tagliatelle,1,1.30
    1403,2026-10-08,P24,Parmesan,1,3.40
    1403,2026-10-08,P23,Basil pesto,1,1.90
    1403,2026-10-08,P05,Free-range eggs,1,0.55
    1404,2026-10-09,P03,Butter croissant,4,0.75
    1404,2026-10-09,P31,Mozzarella,1,0.85
    1404,2026-10-09,P29,Pizza flour,1,0.90
    1405,2026-10-09,P12,Moka pot,1,11.50
    1405,2026-10-09,DELIVERY,Delivery fee,1,6.95
    1406,2026-10-09,P04,Whole milk,1,0.15
    1407,2026-10-09,P37,Sparkling water,4,0.30
    1407,2026-10-09,P04,Whole milk,2,0.15
    1407,2026-10-09,P28,Vine tomatoes,1,0.50
    1407,2026-10-09,P25,Olive oil,1,4.20
    1407,2026-10-09,P27,Burrata,1,2.40
    1408,2026-10-09,P08,Wildflower honey,1,2.90
    1408,2026-10-09,P10,Greek yoghurt,1,0.65
    1408,2026-10-09,P12,Moka pot,1,11.50
    1409,2026-10-09,P08,Wildflower honey,1,2.90
    1409,2026-10-09,P10,Greek yoghurt,2,0.65
    1409,2026-10-09,P02,Baguette,1,0.60
    1409,2026-10-09,P01,Sourdough loaf,1,1.40
    1409,2026-10-09,P09,Granola,1,2.10
    1409,2026-10-09,P09,Granola,1,2.10
    1409,2026-10-09,DELIVERY,Delivery fee,1,6.95
    1410,2026-10-09,P06,Salted butter,1,0.70
    1411,2026-10-09,P10,Greek yoghurt,1,0.65
    1411,2026-10-09,P04,Whole milk,1,0.15
    1411,2026-10-09,P02,Baguette,2,0.60
    1411,2026-10-09,P19,Oat crackers,1,1.10
    1411,2026-10-09,P24,Parmesan,1,3.40
    1411,2026-10-09,P03,Butter croissant,3,0.75
    1412,2026-10-09,P11,Espresso beans,1,4.80
    1412,2026-10-09,P11,Espresso beans,1,4.80
    1412,2026-10-09,DELIVERY,Delivery fee,1,6.95
    1413,2026-10-09,P22,Tagliatelle,2,1.30
    1413,2026-10-09,P23,Basil pesto,1,1.90
    1413,2026-10-09,P24,Parmesan,1,3.40
    1413,2026-10-09,DELIVERY,Delivery fee,1,6.95
    1414,2026-10-10,P12,Moka pot,1,11.50
    1414,2026-10-10,P04,Whole milk,1,0.15
    1414,2026-10-10,P11,Espresso beans,1,4.80
    1414,2026-10-10,P05,Free-range eggs,1,0.55
    1414,2026-10-10,P13,Coffee grinder,1,19.00
    1415,2026-10-10,P30,Pizza stone,1,14.00
    1415,2026-10-10,P29,Pizza flour,2,0.90
    1415,2026-10-10,P31,Mozzarella,2,0.85
    1416,2026-10-10,P28,Vine tomatoes,1,0.50
    1416,2026-10-10,P22,Tagliatelle,1,1.30
    1417,2026-10-10,P19,Oat crackers,1,1.10
    1417,2026-10-10,P17,Brie de Meaux,1,3.10
    1417,2026-10-10,P20,Rioja Reserva,3,6.20
    1417,2026-10-10,P10,Greek yoghurt,1,0.65
    1417,2026-10-10,DELIVERY,Delivery fee,1,6.95
    1418,2026-10-10,P11,Espresso beans,1,4.80
    1419,2026-10-10,P27,Burrata,2,2.40
    1419,2026-10-10,DELIVERY,Delivery fee,1,6.95
    1420,2026-10-10,P38,Bananas,1,-0.10
    1421,2026-10-10,P09,Granola,2,2.10
    1422,2026-10-10,P35,Dark chocolate,1,1.35
    1423,2026-10-10,P14,Earl Grey tea,1,2.30
    1423,2026-10-10,P05,Free-range eggs,1,0.55
    1423,2026-10-10,P06,Salted butter,1,0.70
    1424,2026-10-10,P22,Tagliatelle,1,1.30
    1424,2026-10-10,P24,Parmesan,1,3.40
    1424,2026-10-10,P11,Espresso beans,1,4.80
    1424,2026-10-10,DELIVERY,Delivery fee,1,6.95
    1425,2026-10-10,P25,Olive oil,1,4.20
    1426,2026-10-10,P20,Rioja Reserva,1,6.20
    1426,2026-10-10,P17,Brie de Meaux,1,3.10
    1426,2026-10-10,P35,Dark chocolate,1,1.35
    1426,2026-10-10,P03,Butter croissant,1,0.75
    1426,2026-10-10,P05,Free-range eggs,1,0.55
    1426,2026-10-10,P18,Fig chutney,1,2.20
    1426,2026-10-10,P23,Basil pesto,1,1.90
    1427,2026-10-10,P10,Greek yoghurt,3,0.65
    1427,2026-10-10,P09,Granola,1,2.10
    1428,2026-10-10,P08,Wildflower honey,1,2.90
    1428,2026-10-10,P05,Free-range eggs,2,0.55
    1428,2026-10-10,DELIVERY,Delivery fee,1,6.95
    1429,2026-10-10,P29,Pizza flour,1,0.90
    1429,2026-10-10,P31,Mozzarella,1,0.85
    1430,2026-10-10,P01,Sourdough loaf,1,1.40
    1430,2026-10-10,P23,Basil pesto,2,1.90
    1430,2026-10-10,P32,Smoked salmon,1,3.90
    1431,2026-10-10,P04,Whole milk,2,0.15
    1431,2026-10-10,P37,Sparkling water,4,0.30
    1431,2026-10-10,P02,Baguette,1,0.60
    1431,2026-10-10,P04,Whole milk,2,0.15
    1431,2026-10-10,DELIVERY,Delivery fee,1,6.95
    1432,2026-10-11,P05,Free-range eggs,1,0.55
    1432,2026-10-11,P02,Baguette,2,0.60
    1432,2026-10-11,P38,Bananas,1,-0.10
    1432,2026-10-11,P10,Greek yoghurt,1,0.65
    1432,2026-10-11,P07,Strawberry jam,1,1.60
    1432,2026-10-11,P09,Granola,2,2.10
    1432,2026-10-11,DELIVERY,Delivery fee,1,6.95
    1433,2026-10-11,P09,Granola,1,2.10
    1433,2026-10-11,P09,Granola,2,2.10
    1433,2026-10-11,P09,Granola,2,2.10
    1433,2026-10-11,DELIVERY,Delivery fee,1,6.95
    1434,2026-10-11,P18,Fig chutney,1,2.20
    1434,2026-10-11,P17,Brie de Meaux,1,3.10
    1434,2026-10-11,P20,Rioja Reserva,1,6.20
    1434,2026-10-11,P01,Sourdough loaf,2,1.40
    1435,2026-10-11,P24,Parmesan,1,3.40
    1435,2026-10-11,P22,Tagliatelle,2,1.30
    1435,2026-10-11,P23,Basil pesto,2,1.90
    1436,2026-10-11,P05,Free-range eggs,1,0.55
    1436,2026-10-11,P32,Smoked salmon,1,3.90
    1436,2026-10-11,P03,Butter croissant,2,0.75
    1436,2026-10-11,P33,Bagels,2,0.95
    1436,2026-10-11,P05,Free-range eggs,2,0.55
    1437,2026-10-11,P24,Parmesan,1,3.40
    1437,2026-10-11,P22,Tagliatelle,1,1.30
    1437,2026-10-11,P23,Basil pesto,1,1.90
    1438,2026-10-11,P05,Free-range eggs,1,0.55
    1438,2026-10-11,DELIVERY,Delivery fee,1,6.95
    1439,2026-10-11,P31,Mozzarella,2,0.85
    1439,2026-10-11,P29,Pizza flour,1,0.90
    1439,2026-10-11,P25,Olive oil,1,4.20
    1439,2026-10-11,P05,Free-range eggs,1,0.55
    1439,2026-10-11,P10,Greek yoghurt,2,0.65
    1439,2026-10-11,P30,Pizza stone,1,14.00
    1440,2026-10-11,P10,Greek yoghurt,1,0.65
    1440,2026-10-11,DELIVERY,Delivery fee,1,6.95
    1441,2026-10-11,P29,Pizza flour,2,0.90
    1441,2026-10-11,P32,Smoked salmon,1,3.90
    1441,2026-10-11,P34,Cream cheese,1,0.60
    1441,2026-10-11,P33,Bagels,1,0.95
    1442,2026-10-11,P38,Bananas,1,-0.10
    1442,2026-10-11,P02,Baguette,1,0.60
    1442,2026-10-11,P35,Dark chocolate,1,1.35
    1442,2026-10-11,P36,Gift box,1,2.60
    1442,2026-10-11,P05,Free-range eggs,1,0.55
    1442,2026-10-11,P21,Prosecco,1,4.50
    1443,2026-10-11,P04,Whole milk,1,0.15
    1443,2026-10-11,P04,Whole milk,3,0.15
    1444,2026-10-11,P28,Vine tomatoes,3,0.50
    1444,2026-10-11,DELIVERY,Delivery fee,1,6.95
    1445,2026-10-11,P17,Brie de Meaux,1,3.10
    1446,2026-10-12,P32,Smoked salmon,2,3.90
    1446,2026-10-12,P33,Bagels,2,0.95
    1446,2026-10-12,P34,Cream cheese,1,0.60
    1446,2026-10-12,DELIVERY,Delivery fee,1,6.95
    1447,2026-10-12,P35,Dark chocolate,1,1.35
    1447,2026-10-12,P05,Free-range eggs,1,0.55
    1447,2026-10-12,P15,Shortbread,2,1.50
    1447,2026-10-12,P14,Earl Grey tea,1,2.30
    1447,2026-10-12,P38,Bananas,2,-0.10
    1447,2026-10-12,DELIVERY,Delivery fee,1,6.95
    1448,2026-10-12,P05,Free-range eggs,1,0.55
    1448,2026-10-12,P15,Shortbread,1,1.50
    1448,2026-10-12,P14,Earl Grey tea,1,2.30
    1449,2026-10-12,P02,Baguette,1,0.60
    1449,2026-10-12,P15,Shortbread,1,1.50
    1449,2026-10-12,P04,Whole milk,2,0.15
    1450,2026-10-12,P11,Espresso beans,1,4.80
    1450,2026-10-12,P12,Moka pot,1,11.50
    1451,2026-10-12,P27,Burrata,1,2.40
    1451,2026-10-12,P01,Sourdough loaf,1,1.40
    1452,2026-10-12,P21,Prosecco,1,4.50
    1452,2026-10-12,P36,Gift box,1,2.60
    1452,2026-10-12,P35,Dark chocolate,2,1.35
    1452,2026-10-12,P37,Sparkling water,2,0.30
    1453,2026-10-12,P10,Greek yoghurt,1,0.65
    1453,2026-10-12,DELIVERY,Delivery fee,1,6.95
    1454,2026-10-12,P14,Earl Grey tea,1,2.30
    1454,2026-10-12,P15,Shortbread,1,1.50
    1455,2026-10-12,P36,Gift box,1,2.60
    1455,2026-10-12,P21,Prosecco,1,4.50
    1455,2026-10-12,DELIVERY,Delivery fee,1,6.95
    1456,2026-10-12,P28,Vine tomatoes,2,0.50
    1456,2026-10-12,P27,Burrata,2,2.40
    1456,2026-10-12,P25,Olive oil,1,4.20
    1456,2026-10-12,DELIVERY,Delivery fee,1,6.95
    1457,2026-10-13,P09,Granola,1,2.10
    1457,2026-10-13,P10,Greek yoghurt,1,0.65
    1458,2026-10-13,P07,Strawberry jam,1,1.60
    1459,2026-10-13,P21,Prosecco,2,4.50
    1460,2026-10-13,P19,Oat crackers,1,1.10
    1460,2026-10-13,P33,Bagels,1,0.95
    1460,2026-10-13,P09,Granola,1,2.10
    1460,2026-10-13,P14,Earl Grey tea,2,2.30
    1460,2026-10-13,P28,Vine tomatoes,1,0.50
    1460,2026-10-13,P28,Vine tomatoes,1,0.50
    1461,2026-10-13,P05,Free-range eggs,1,0.55
    1462,2026-10-13,P06,Salted butter,1,0.70
    1462,2026-10-13,P17,Brie de Meaux,1,3.10
    1462,2026-10-13,P02,Baguette,3,0.60
    1462,2026-10-13,DELIVERY,Delivery fee,1,6.95
    1463,2026-10-13,P34,Cream cheese,1,0.60
    1464,2026-10-13,P03,Butter croissant,2,0.75
    1465,2026-10-13,P24,Parmesan,1,3.40
    1465,2026-10-13,P22,Tagliatelle,2,1.30
    1465,2026-10-13,P17,Brie de Meaux,1,3.10
    1465,2026-10-13,P23,Basil pesto,1,1.90
    1465,2026-10-13,P04,Whole milk,3,0.15
    1465,2026-10-13,P16,Aged cheddar,1,2.60
    1465,2026-10-13,P01,Sourdough loaf,1,1.40
    1465,2026-10-13,P35,Dark chocolate,1,1.35
    1466,2026-10-13,P28,Vine tomatoes,2,0.50
    1466,2026-10-13,P22,Tagliatelle,2,1.30
    1467,2026-10-14,P02,Baguette,1,0.60
    1467,2026-10-14,P03,Butter croissant,1,0.75
    1467,2026-10-14,P04,Whole milk,1,0.15
    1467,2026-10-14,P02,Baguette,1,0.60
    1468,2026-10-14,P22,Tagliatelle,2,1.30
    1468,2026-10-14,P23,Basil pesto,1,1.90
    1468,2026-10-14,P24,Parmesan,1,3.40
    1469,2026-10-14,P24,Parmesan,1,3.40
    1469,2026-10-14,P22,Tagliatelle,2,1.30
    1469,2026-10-14,P23,Basil pesto,1,1.90
    1470,2026-10-14,P33,Bagels,1,0.95
    1470,2026-10-14,P34,Cream cheese,1,0.60
    1470,2026-10-14,P32,Smoked salmon,1,3.90
    1471,2026-10-14,P01,Sourdough loaf,1,1.40
    1472,2026-10-14,P03,Butter croissant,1,0.75
    1472,2026-10-14,P02,Baguette,3,0.60
    1472,2026-10-14,DELIVERY,Delivery fee,1,6.95
    1473,2026-10-14,P20,Rioja Reserva,1,6.20
    1473,2026-10-14,P28,Vine tomatoes,3,0.50
    1473,2026-10-14,P17,Brie de Meaux,1,3.10
    1473,2026-10-14,DELIVERY,Delivery fee,1,6.95
    1474,2026-10-14,P33,Bagels,1,0.95
    1474,2026-10-14,P34,Cream cheese,1,0.60
    1474,2026-10-14,P32,Smoked salmon,1,3.90
    1474,2026-10-14,DELIVERY,Delivery fee,1,6.95
    1475,2026-10-14,P09,Granola,2,2.10
    1475,2026-10-14,P08,Wildflower honey,1,2.90
    1475,2026-10-14,P10,Greek yoghurt,3,0.65
    1476,2026-10-14,P15,Shortbread,1,1.50
    1476,2026-10-14,P14,Earl Grey tea,1,2.30
    1477,2026-10-14,P05,Free-range eggs,2,0.55
    1477,2026-10-14,P05,Free-range eggs,1,0.55
    1477,2026-10-14,DELIVERY,Delivery fee,1,6.95
    1478,2026-10-15,P20,Rioja Reserva,1,6.20
    1478,2026-10-15,P34,Cream cheese,1,0.60
    1478,2026-10-15,P33,Bagels,1,0.95
    1478,2026-10-15,P32,Smoked salmon,1,3.90
    1478,2026-10-15,DELIVERY,Delivery fee,1,6.95
    1479,2026-10-15,P23,Basil pesto,1,1.90
    1479,2026-10-15,P24,Parmesan,1,3.40
    1479,2026-10-15,P01,Sourdough loaf,2,1.40
    1479,2026-10-15,P22,Tagliatelle,1,1.30
    1480,2026-10-15,P20,Rioja Reserva,3,6.20
    1480,2026-10-15,P17,Brie de Meaux,1,3.10
    1481,2026-10-15,P03,Butter croissant,2,0.75
    1481,2026-10-15,P34,Cream cheese,1,0.60
    1481,2026-10-15,P32,Smoked salmon,1,3.90
    1481,2026-10-15,P33,Bagels,1,0.95
    1481,2026-10-15,DELIVERY,Delivery fee,1,6.95
    1482,2026-10-15,P37,Sparkling water,1,0.30
    1482,2026-10-15,P05,Free-range eggs,1,0.55
    1482,2026-10-15,P30,Pizza stone,1,14.00
    1482,2026-10-15,P15,Shortbread,1,1.50
    1482,2026-10-15,P14,Earl Grey tea,2,2.30
    1482,2026-10-15,DELIVERY,Delivery fee,1,6.95
    1483,2026-10-15,P09,Granola,1,2.10
    1484,2026-10-15,P21,Prosecco,1,4.50
    1484,2026-10-15,P04,Whole milk,1,0.15
    1484,2026-10-15,P35,Dark chocolate,1,1.35
    1484,2026-10-15,P02,Baguette,2,0.60
    1484,2026-10-15,P36,Gift box,1,2.60
    1484,2026-10-15,P11,Espresso beans,2,4.80
    1485,2026-10-15,P26,Balsamic vinegar,1,3.80
    1485,2026-10-15,P23,Basil pesto,1,1.90
    1485,2026-10-15,P24,Parmesan,1,3.40
    1485,2026-10-15,P22,Tagliatelle,3,1.30
    1486,2026-10-15,P05,Free-range eggs,2,0.55
    1487,2026-10-15,P34,Cream cheese,1,0.60
    1487,2026-10-15,P28,Vine tomatoes,1,0.50
    1487,2026-10-15,P32,Smoked salmon,1,3.90
    1487,2026-10-15,P33,Bagels,1,0.95
    1488,2026-10-15,P04,Whole milk,2,0.15
    1488,2026-10-15,P25,Olive oil,1,4.20
    1488,2026-10-15,P15,Shortbread,2,1.50
    1488,2026-10-15,P14,Earl Grey tea,2,2.30
    1488,2026-10-15,P01,Sourdough loaf,1,1.40
    1488,2026-10-15,DELIVERY,Delivery fee,1,6.95
    1489,2026-10-15,P05,Free-range eggs,2,0.55
    1489,2026-10-15,P07,Strawberry jam,1,1.60
    1489,2026-10-15,P17,Brie de Meaux,1,3.10
    1489,2026-10-15,P20,Rioja Reserva,1,6.20
    1489,2026-10-15,P36,Gift box,1,2.60
    1489,2026-10-15,P19,Oat crackers,1,1.10
    1490,2026-10-16,P27,Burrata,1,2.40
    1490,2026-10-16,P25,Olive oil,1,4.20
    1490,2026-10-16,P28,Vine tomatoes,3,0.50
    1491,2026-10-16,P28,Vine tomatoes,1,0.50
    1491,2026-10-16,P01,Sourdough loaf,1,1.40
    1491,2026-10-16,P02,Baguette,1,0.60
    1491,2026-10-16,P32,Smoked salmon,1,3.90
    1492,2026-10-16,P36,Gift box,1,2.60
    1492,2026-10-16,P35,Dark chocolate,2,1.35
    1492,2026-10-16,P21,Prosecco,2,4.50
    1492,2026-10-16,P04,Whole milk,3,0.15
    1492,2026-10-16,DELIVERY,Delivery fee,1,6.95
    1493,2026-10-16,P15,Shortbread,1,1.50
    1493,2026-10-16,P14,Earl Grey tea,1,2.30
    1494,2026-10-16,P12,Moka pot,1,11.50
    1494,2026-10-16,P33,Bagels,1,0.95
    1494,2026-10-16,P11,Espresso beans,1,4.80
    1495,2026-10-16,P33,Bagels,2,0.95
    1495,2026-10-16,P34,Cream cheese,1,0.60
    1495,2026-10-16,P32,Smoked salmon,1,3.90
    1496,2026-10-16,P03,Butter croissant,4,0.75
    1496,2026-10-16,P02,Baguette,3,0.60
    1497,2026-10-16,P14,Earl Grey tea,2,2.30
    1497,2026-10-16,P15,Shortbread,1,1.50
    1498,2026-10-16,P17,Brie de Meaux,1,3.10
    1498,2026-10-16,P18,Fig chutney,1,2.20
    1498,2026-10-16,P20,Rioja Reserva,1,6.20
    1498,2026-10-16,DELIVERY,Delivery fee,1,6.95
    1499,2026-10-16,P01,Sourdough loaf,1,1.40
    1499,2026-10-16,P26,Balsamic vinegar,1,3.80
    1499,2026-10-16,P35,Dark chocolate,1,1.35
    1500,2026-10-16,P17,Brie de Meaux,1,3.10
    1500,2026-10-16,P19,Oat crackers,1,1.10
    1500,2026-10-16,P20,Rioja Reserva,2,6.20
    1500,2026-10-16,P18,Fig chutney,1,2.20
    1501,2026-10-17,P28,Vine tomatoes,1,0.50
    1502,2026-10-17,P06,Salted butter,1,0.70
    1503,2026-10-17,P37,Sparkling water,5,0.30
    1503,2026-10-17,P01,Sourdough loaf,2,1.40
    1503,2026-10-17,P11,Espresso beans,1,4.80
    1503,2026-10-17,P06,Salted butter,1,0.70
    1503,2026-10-17,P04,Whole milk,3,0.15
    1503,2026-10-17,P04,Whole milk,3,0.15
    1504,2026-10-17,P24,Parmesan,1,3.40
    1504,2026-10-17,P22,Tagliatelle,1,1.30
    1504,2026-10-17,P23,Basil pesto,1,1.90
    1504,2026-10-17,DELIVERY,Delivery fee,1,6.95
    1505,2026-10-17,P32,Smoked salmon,1,3.90
    1505,2026-10-17,P33,Bagels,1,0.95
    1505,2026-10-17,P34,Cream cheese,1,0.60
    1505,2026-10-17,DELIVERY,Delivery fee,1,6.95
    1506,2026-10-17,P22,Tagliatelle,1,1.30
    1506,2026-10-17,P23,Basil pesto,1,1.90
    1506,2026-10-17,P24,Parmesan,1,3.40
    1506,2026-10-17,DELIVERY,Delivery fee,1,6.95
    1507,2026-10-17,P19,Oat crackers,2,1.10
    1507,2026-10-17,P32,Smoked salmon,2,3.90
    1507,2026-10-17,P33,Bagels,1,0.95
    1507,2026-10-17,P03,Butter croissant,3,0.75
    1507,2026-10-17,P34,Cream cheese,1,0.60
    1507,2026-10-17,P03,Butter croissant,1,0.75
    1508,2026-10-17,P14,Earl Grey tea,2,2.30
    1508,2026-10-17,P15,Shortbread,1,1.50
    1509,2026-10-17,P34,Cream cheese,1,0.60
    1509,2026-10-17,P32,Smoked salmon,1,3.90
    1510,2026-10-17,P08,Wildflower honey,1,2.90
    1511,2026-10-17,P24,Parmesan,1,3.40
    1511,2026-10-17,P22,Tagliatelle,1,1.30
    1511,2026-10-17,P23,Basil pesto,1,1.90
    1512,2026-10-17,P09,Granola,1,2.10
    1513,2026-10-17,P25,Olive oil,1,4.20
    1513,2026-10-17,P28,Vine tomatoes,1,0.50
    1513,2026-10-17,P27,Burrata,2,2.40
    1514,2026-10-17,P21,Prosecco,2,4.50
    1514,2026-10-17,P06,Salted butter,1,0.70
    1514,2026-10-17,P35,Dark chocolate,1,1.35
    1514,2026-10-17,P36,Gift box,1,2.60
    1515,2026-10-17,P02,Baguette,1,0.60
    1516,2026-10-17,P38,Bananas,1,-0.10
    1516,2026-10-17,P28,Vine tomatoes,2,0.50
    1516,2026-10-17,P19,Oat crackers,1,1.10
    1516,2026-10-17,P37,Sparkling water,1,0.30
    1516,2026-10-17,P21,Prosecco,1,4.50
    1516,2026-10-17,P36,Gift box,1,2.60
    1516,2026-10-17,P04,Whole milk,1,0.15
    1517,2026-10-17,P20,Rioja Reserva,1,6.20
    1517,2026-10-17,P17,Brie de Meaux,1,3.10
    1517,2026-10-17,P08,Wildflower honey,1,2.90
    1517,2026-10-17,P18,Fig chutney,1,2.20
    1517,2026-10-17,P01,Sourdough loaf,2,1.40
    1517,2026-10-17,P19,Oat crackers,1,1.10
    1518,2026-10-17,P14,Earl Grey tea,1,2.30
    1518,2026-10-17,P35,Dark chocolate,1,1.35
    1518,2026-10-17,P15,Shortbread,1,1.50
    1519,2026-10-17,P38,Bananas,2,-0.10
    1519,2026-10-17,P02,Baguette,2,0.60
    1519,2026-10-17,P21,Prosecco,1,4.50
    1519,2026-10-17,P36,Gift box,1,2.60
    1520,2026-10-18,P04,Whole milk,2,0.15
    1520,2026-10-18,P17,Brie de Meaux,1,3.10
    1521,2026-10-18,P11,Espresso beans,2,4.80
    1521,2026-10-18,P38,Bananas,1,-0.10
    1521,2026-10-18,P34,Cream cheese,1,0.60
    1522,2026-10-18,P15,Shortbread,1,1.50
    1522,2026-10-18,DELIVERY,Delivery fee,1,6.95
    1523,2026-10-18,P12,Moka pot,1,11.50
    1523,2026-10-18,P11,Espresso beans,1,4.80
    1523,2026-10-18,P13,Coffee grinder,1,19.00
    1524,2026-10-18,P14,Earl Grey tea,1,2.30
    1524,2026-10-18,P15,Shortbread,2,1.50
    1524,2026-10-18,P05,Free-range eggs,1,0.55
    1524,2026-10-18,P02,Baguette,2,0.60
    1524,2026-10-18,P20,Rioja Reserva,3,6.20
    1524,2026-10-18,P16,Aged cheddar,1,2.60
    1524,2026-10-18,P25,Olive oil,1,4.20
    1524,2026-10-18,P19,Oat crackers,2,1.10
    1525,2026-10-18,P25,Olive oil,1,4.20
    1526,2026-10-18,P29,Pizza flour,1,0.90
    1526,2026-10-18,P14,Earl Grey tea,1,2.30
    1526,2026-10-18,P20,Rioja Reserva,1,6.20
    1526,2026-10-18,P02,Baguette,2,0.60
    1527,2026-10-18,P22,Tagliatelle,1,1.30
    1527,2026-10-18,P24,Parmesan,1,3.40
    1527,2026-10-18,P23,Basil pesto,1,1.90
    1527,2026-10-18,P08,Wildflower honey,1,2.90
    1527,2026-10-18,P14,Earl Grey tea,2,2.30
    1528,2026-10-18,P09,Granola,1,2.10
    1529,2026-10-18,P31,Mozzarella,2,0.85
    1529,2026-10-18,P04,Whole milk,3,0.15
    1530,2026-10-18,P03,Butter croissant,1,0.75
    1530,2026-10-18,P04,Whole milk,2,0.15
    1530,2026-10-18,DELIVERY,Delivery fee,1,6.95
    1531,2026-10-18,P23,Basil pesto,1,1.90
    1531,2026-10-18,P24,Parmesan,1,3.40
    1531,2026-10-18,P22,Tagliatelle,1,1.30
    1531,2026-10-18,P09,Granola,2,2.10
    1532,2026-10-19,P19,Oat crackers,1,1.10
    1532,2026-10-19,P03,Butter croissant,1,0.75
    1532,2026-10-19,P15,Shortbread,1,1.50
    1532,2026-10-19,P08,Wildflower honey,1,2.90
    1532,2026-10-19,P30,Pizza stone,1,14.00
    1532,2026-10-19,P02,Baguette,1,0.60
    1533,2026-10-19,P04,Whole milk,1,0.15
    1533,2026-10-19,P28,Vine tomatoes,2,0.50
    1534,2026-10-19,P09,Granola,1,2.10
    1534,2026-10-19,P08,Wildflower honey,1,2.90
    1534,2026-10-19,P10,Greek yoghurt,1,0.65
    1535,2026-10-19,P23,Basil pesto,1,1.90
    1535,2026-10-19,P24,Parmesan,1,3.40
    1535,2026-10-19,P24,Parmesan,1,3.40
    1535,2026-10-19,P22,Tagliatelle,1,1.30
    1536,2026-10-19,P12,Moka pot,1,11.50
    1536,2026-10-19,P11,Espresso beans,1,4.80
    1536,2026-10-19,DELIVERY,Delivery fee,1,6.95
    1537,2026-10-19,P29,Pizza flour,2,0.90
    1537,2026-10-19,P31,Mozzarella,1,0.85
    1537,2026-10-19,P30,Pizza stone,1,14.00
    1538,2026-10-19,P01,Sourdough loaf,2,1.40
    1538,2026-10-19,P28,Vine tomatoes,1,0.50
    1538,2026-10-19,P10,Greek yoghurt,2,0.65
    1539,2026-10-19,P09,Granola,1,2.10
    1539,2026-10-19,P08,Wildflower honey,1,2.90
    1540,2026-10-19,P23,Basil pesto,1,1.90
    1540,2026-10-19,P22,Tagliatelle,3,1.30
    1541,2026-10-19,P36,Gift box,1,2.60
    1541,2026-10-19,P21,Prosecco,2,4.50
    1541,2026-10-19,P01,Sourdough loaf,1,1.40
    1541,2026-10-19,P35,Dark chocolate,2,1.35
    1542,2026-10-19,P14,Earl Grey tea,1,2.30
    1542,2026-10-19,P15,Shortbread,1,1.50
    1543,2026-10-20,P03,Butter croissant,2,0.75
    1543,2026-10-20,P01,Sourdough loaf,1,1.40
    1543,2026-10-20,P03,Butter croissant,3,0.75
    1543,2026-10-20,P04,Whole milk,2,0.15
    1543,2026-10-20,P15,Shortbread,2,1.50
    1544,2026-10-20,P21,Prosecco,1,4.50
    1544,2026-10-20,P36,Gift box,1,2.60
    1544,2026-10-20,P28,Vine tomatoes,2,0.50
    1544,2026-10-20,P35,Dark chocolate,2,1.35
    1545,2026-10-20,P17,Brie de Meaux,1,3.10
    1545,2026-10-20,P18,Fig chutney,1,2.20
    1545,2026-10-20,P20,Rioja Reserva,1,6.20
    1546,2026-10-20,P09,Granola,1,2.10
    1546,2026-10-20,P10,Greek yoghurt,2,0.65
    1546,2026-10-20,P03,Butter croissant,1,0.75
    1547,2026-10-20,P02,Baguette,2,0.60
    1547,2026-10-20,P11,Espresso beans,1,4.80
    1548,2026-10-20,P24,Parmesan,1,3.40
    1548,2026-10-20,P23,Basil pesto,1,1.90
    1548,2026-10-20,P21,Prosecco,1,4.50
    1549,2026-10-20,P05,Free-range eggs,1,0.55
    1549,2026-10-20,P09,Granola,1,2.10
    1549,2026-10-20,P35,Dark chocolate,3,1.35
    1549,2026-10-20,P10,Greek yoghurt,1,0.65
    1549,2026-10-20,P08,Wildflower honey,1,2.90
    1549,2026-10-20,DELIVERY,Delivery fee,1,6.95
    1550,2026-10-20,P31,Mozzarella,1,0.85
    1550,2026-10-20,P29,Pizza flour,1,0.90
    1550,2026-10-20,P14,Earl Grey tea,1,2.30
    1551,2026-10-20,P24,Parmesan,1,3.40
    1551,2026-10-20,P23,Basil pesto,1,1.90
    1551,2026-10-20,P24,Parmesan,1,3.40
    1551,2026-10-20,P22,Tagliatelle,1,1.30
    1552,2026-10-20,P10,Greek yoghurt,1,0.65
    1552,2026-10-20,P09,Granola,1,2.10
    1553,2026-10-20,P03,Butter croissant,1,0.75
    1553,2026-10-20,P35,Dark chocolate,1,1.35
    1553,2026-10-20,P04,Whole milk,3,0.15
    1554,2026-10-21,P15,Shortbread,1,1.50
    1554,2026-10-21,DELIVERY,Delivery fee,1,6.95
    1555,2026-10-21,P15,Shortbread,2,1.50
    1555,2026-10-21,P14,Earl Grey tea,2,2.30
    1555,2026-10-21,P05,Free-range eggs,1,0.55
    1556,2026-10-21,P37,Sparkling water,1,0.30
    1556,2026-10-21,P08,Wildflower honey,1,2.90
    1556,2026-10-21,P01,Sourdough loaf,1,1.40
    1556,2026-10-21,P28,Vine tomatoes,2,0.50
    1556,2026-10-21,P08,Wildflower honey,1,2.90
    1556,2026-10-21,P05,Free-range eggs,2,0.55
    1557,2026-10-21,P03,Butter croissant,1,0.75
    1557,2026-10-21,P06,Salted butter,1,0.70
    1558,2026-10-21,P04,Whole milk,1,0.15
    1558,2026-10-21,P04,Whole milk,1,0.15
    1558,2026-10-21,P35,Dark chocolate,2,1.35
    1558,2026-10-21,P37,Sparkling water,3,0.30
    1558,2026-10-21,P21,Prosecco,1,4.50
    1559,2026-10-21,P35,Dark chocolate,1,1.35
    1560,2026-10-21,P34,Cream cheese,1,0.60
    1560,2026-10-21,P32,Smoked salmon,1,3.90
    1560,2026-10-21,P21,Prosecco,1,4.50
    1561,2026-10-21,P06,Salted butter,2,0.70
    1561,2026-10-21,P17,Brie de Meaux,1,3.10
    1561,2026-10-21,P20,Rioja Reserva,1,6.20
    1561,2026-10-21,P18,Fig chutney,1,2.20
    1561,2026-10-21,DELIVERY,Delivery fee,1,6.95
    1562,2026-10-21,P04,Whole milk,3,0.15
    1562,2026-10-21,P05,Free-range eggs,1,0.55
    1562,2026-10-21,P22,Tagliatelle,1,1.30
    1563,2026-10-21,P31,Mozzarella,1,0.85
    1563,2026-10-21,P29,Pizza flour,1,0.90
    1563,2026-10-21,P30,Pizza stone,1,14.00
    1564,2026-10-22,P21,Prosecco,1,4.50
    1564,2026-10-22,P35,Dark chocolate,2,1.35
    1564,2026-10-22,DELIVERY,Delivery fee,1,6.95
    1565,2026-10-22,P23,Basil pesto,1,1.90
    1565,2026-10-22,P24,Parmesan,1,3.40
    1566,2026-10-22,P16,Aged cheddar,1,2.60
    1566,2026-10-22,P35,Dark chocolate,2,1.35
    1566,2026-10-22,P11,Espresso beans,1,4.80
    1566,2026-10-22,P21,Prosecco,1,4.50
    1566,2026-10-22,P18,Fig chutney,1,2.20
    1567,2026-10-22,P22,Tagliatelle,2,1.30
    1567,2026-10-22,P23,Basil pesto,1,1.90
    1567,2026-10-22,P24,Parmesan,1,3.40
    1568,2026-10-22,P10,Greek yoghurt,2,0.65
    1568,2026-10-22,P23,Basil pesto,1,1.90
    1568,2026-10-22,P22,Tagliatelle,3,1.30
    1568,2026-10-22,P24,Parmesan,1,3.40
    1569,2026-10-22,P09,Granola,1,2.10
    1569,2026-10-22,P10,Greek yoghurt,2,0.65
    1570,2026-10-22,P06,Salted butter,1,0.70
    1570,2026-10-22,DELIVERY,Delivery fee,1,6.95
    1571,2026-10-22,P32,Smoked salmon,1,3.90
    1571,2026-10-22,P33,Bagels,1,0.95
    1572,2026-10-22,P27,Burrata,1,2.40
    1572,2026-10-22,P06,Salted butter,1,0.70
    1572,2026-10-22,P23,Basil pesto,1,1.90
    1572,2026-10-22,P05,Free-range eggs,2,0.55
    1572,2026-10-22,P25,Olive oil,1,4.20
    1573,2026-10-22,P37,Sparkling water,3,0.30
    1574,2026-10-22,P22,Tagliatelle,1,1.30
    1574,2026-10-22,P24,Parmesan,1,3.40
    1575,2026-10-23,P09,Granola,1,2.10
    1575,2026-10-23,P22,Tagliatelle,1,1.30
    1575,2026-10-23,P38,Bananas,1,-0.10
    1576,2026-10-23,P09,Granola,2,2.10
    1576,2026-10-23,P10,Greek yoghurt,2,0.65
    1576,2026-10-23,P34,Cream cheese,1,0.60
    1576,2026-10-23,P19,Oat crackers,1,1.10
    1576,2026-10-23,P08,Wildflower honey,1,2.90
    1577,2026-10-23,P20,Rioja Reserva,2,6.20
    1577,2026-10-23,P35,Dark chocolate,3,1.35
    1577,2026-10-23,P22,Tagliatelle,1,1.30
    1578,2026-10-23,P33,Bagels,1,0.95
    1578,2026-10-23,P34,Cream cheese,1,0.60
    1579,2026-10-23,P21,Prosecco,2,4.50
    1580,2026-10-23,P27,Burrata,1,2.40
    1581,2026-10-23,P10,Greek yoghurt,1,0.65
    1581,2026-10-23,P08,Wildflower honey,1,2.90
    1581,2026-10-23,P22,Tagliatelle,2,1.30
    1581,2026-10-23,P05,Free-range eggs,1,0.55
    1582,2026-10-23,P22,Tagliatelle,2,1.30
    1582,2026-10-23,P24,Parmesan,1,3.40
    1582,2026-10-23,P03,Butter croissant,3,0.75
    1582,2026-10-23,DELIVERY,Delivery fee,1,6.95
    1583,2026-10-23,P25,Olive oil,1,4.20
    1583,2026-10-23,P27,Burrata,1,2.40
    1583,2026-10-23,P28,Vine tomatoes,2,0.50
    1584,2026-10-23,P12,Moka pot,1,11.50
    1584,2026-10-23,P03,Butter croissant,2,0.75
    1584,2026-10-23,P21,Prosecco,2,4.50
    1584,2026-10-23,P35,Dark chocolate,1,1.35
    1584,2026-10-23,P36,Gift box,1,2.60
    1584,2026-10-23,P23,Basil pesto,1,1.90
    1584,2026-10-23,P16,Aged cheddar,1,2.60
    1584,2026-10-23,DELIVERY,Delivery fee,1,6.95
    1585,2026-10-23,P13,Coffee grinder,1,19.00
    1585,2026-10-23,P12,Moka pot,1,11.50
    1585,2026-10-23,P11,Espresso beans,1,4.80
    1586,2026-10-23,P22,Tagliatelle,3,1.30
    1586,2026-10-23,P02,Baguette,2,0.60
    1586,2026-10-23,P24,Parmesan,1,3.40
    1586,2026-10-23,P05,Free-range eggs,1,0.55
    1586,2026-10-23,P23,Basil pesto,1,1.90
    1587,2026-10-23,P09,Granola,1,2.10
    1587,2026-10-23,DELIVERY,Delivery fee,1,6.95
    1588,2026-10-23,P20,Rioja Reserva,1,6.20
    1588,2026-10-23,P11,Espresso beans,1,4.80
    1588,2026-10-23,P13,Coffee grinder,1,19.00
    1589,2026-10-24,P25,Olive oil,1,4.20
    1589,2026-10-24,P28,Vine tomatoes,2,0.50
    1589,2026-10-24,P27,Burrata,2,2.40
    1589,2026-10-24,DELIVERY,Delivery fee,1,6.95
    1590,2026-10-24,P31,Mozzarella,3,0.85
    1590,2026-10-24,P05,Free-range eggs,2,0.55
    1591,2026-10-24,P10,Greek yoghurt,2,0.65
    1591,2026-10-24,P04,Whole milk,1,0.15
    1591,2026-10-24,P02,Baguette,2,0.60
    1592,2026-10-24,P03,Butter croissant,2,0.75
    1592,2026-10-24,P31,Mozzarella,1,0.85
    1592,2026-10-24,P29,Pizza flour,2,0.90
    1592,2026-10-24,P05,Free-range eggs,2,0.55
    1592,2026-10-24,P06,Salted butter,1,0.70
    1593,2026-10-24,P28,Vine tomatoes,2,0.50
    1593,2026-10-24,P27,Burrata,1,2.40
    1593,2026-10-24,P04,Whole milk,2,0.15
    1593,2026-10-24,P25,Olive oil,1,4.20
    1594,2026-10-24,P38,Bananas,1,-0.10
    1594,2026-10-24,P05,Free-range eggs,2,0.55
    1594,2026-10-24,P19,Oat crackers,1,1.10
    1594,2026-10-24,P02,Baguette,2,0.60
    1594,2026-10-24,P36,Gift box,1,2.60
    1594,2026-10-24,P21,Prosecco,1,4.50
    1594,2026-10-24,P20,Rioja Reserva,2,6.20
    1594,2026-10-24,P05,Free-range eggs,2,0.55
    1595,2026-10-24,P15,Shortbread,2,1.50
    1595,2026-10-24,P14,Earl Grey tea,1,2.30
    1596,2026-10-24,P04,Whole milk,1,0.15
    1597,2026-10-24,P22,Tagliatelle,1,1.30
    1598,2026-10-24,P27,Burrata,-1,2.40
    1599,2026-10-24,P03,Butter croissant,1,0.75
    1599,2026-10-24,P03,Butter croissant,1,0.75
    1599,2026-10-24,DELIVERY,Delivery fee,1,6.95
    1600,2026-10-24,P20,Rioja Reserva,1,6.20
    1600,2026-10-24,P17,Brie de Meaux,1,3.10
    1601,2026-10-24,P24,Parmesan,1,3.40
    1601,2026-10-24,P16,Aged cheddar,1,2.60
    1601,2026-10-24,P32,Smoked salmon,1,3.90
    1601,2026-10-24,P22,Tagliatelle,3,1.30
    1601,2026-10-24,DELIVERY,Delivery fee,1,6.95
    1602,2026-10-24,P09,Granola,1,2.10
    1602,2026-10-24,P10,Greek yoghurt,1,0.65
    1602,2026-10-24,DELIVERY,Delivery fee,1,6.95
    1603,2026-10-24,P14,Earl Grey tea,1,2.30
    1603,2026-10-24,P04,Whole milk,2,0.15
    1603,2026-10-24,P03,Butter croissant,1,0.75
    1603,2026-10-24,P01,Sourdough loaf,1,1.40
    1604,2026-10-24,P38,Bananas,-1,-0.10
    1605,2026-10-24,P18,Fig chutney,1,2.20
    1605,2026-10-24,P19,Oat crackers,1,1.10
    1605,2026-10-24,P17,Brie de Meaux,1,3.10
    1606,2026-10-24,P14,Earl Grey tea,1,2.30
    1606,2026-10-24,P14,Earl Grey tea,2,2.30
    1606,2026-10-24,P15,Shortbread,2,1.50
    1606,2026-10-24,P38,Bananas,1,-0.10
    1606,2026-10-24,DELIVERY,Delivery fee,1,6.95
    1607,2026-10-25,P14,Earl Grey tea,1,2.30
    1607,2026-10-25,P15,Shortbread,2,1.50
    1607,2026-10-25,DELIVERY,Delivery fee,1,6.95
    1608,2026-10-25,P05,Free-range eggs,1,0.55
    1608,2026-10-25,P11,Espresso beans,2,4.80
    1609,2026-10-25,P34,Cream cheese,1,0.60
    1609,2026-10-25,P32,Smoked salmon,2,3.90
    1610,2026-10-25,P31,Mozzarella,2,0.85
    1611,2026-10-25,P06,Salted butter,1,0.70
    1611,2026-10-25,P20,Rioja Reserva,1,6.20
    1612,2026-10-25,P38,Bananas,1,-0.10
    1612,2026-10-25,P05,Free-range eggs,2,0.55
    1613,2026-10-25,P24,Parmesan,1,3.40
    1613,2026-10-25,P36,Gift box,1,2.60
    1613,2026-10-25,P10,Greek yoghurt,1,0.65
    1613,2026-10-25,P21,Prosecco,1,4.50
    1614,2026-10-25,P23,Basil pesto,2,1.90
    1614,2026-10-25,P11,Espresso beans,2,4.80
    1614,2026-10-25,P24,Parmesan,1,3.40
    1615,2026-10-25,P15,Shortbread,2,1.50
    1615,2026-10-25,P02,Baguette,3,0.60
    1615,2026-10-25,P14,Earl Grey tea,2,2.30
    1615,2026-10-25,P38,Bananas,1,-0.10
    1615,2026-10-25,P01,Sourdough loaf,2,1.40
    1616,2026-10-25,P21,Prosecco,1,4.50
    1616,2026-10-25,P35,Dark chocolate,2,1.35
    1616,2026-10-25,P36,Gift box,1,2.60
    1616,2026-10-25,P01,Sourdough loaf,1,1.40
    1616,2026-10-25,P02,Baguette,1,0.60
    1617,2026-10-26,P04,Whole milk,2,0.15
    1618,2026-10-26,P33,Bagels,1,0.95
    1618,2026-10-26,P02,Baguette,1,0.60
    1618,2026-10-26,P32,Smoked salmon,1,3.90
    1619,2026-10-26,P28,Vine tomatoes,1,0.50
    1619,2026-10-26,P25,Olive oil,1,4.20
    1619,2026-10-26,P27,Burrata,2,2.40
    1619,2026-10-26,DELIVERY,Delivery fee,1,6.95
    1620,2026-10-26,P32,Smoked salmon,1,3.90
    1620,2026-10-26,P17,Brie de Meaux,1,3.10
    1620,2026-10-26,P33,Bagels,1,0.95
    1620,2026-10-26,P07,Strawberry jam,1,1.60
    1621,2026-10-26,P13,Coffee grinder,1,19.00
    1621,2026-10-26,DELIVERY,Delivery fee,1,6.95
    1622,2026-10-26,P01,Sourdough loaf,2,1.40
    1623,2026-10-26,P35,Dark chocolate,1,1.35
    1623,2026-10-26,P21,Prosecco,2,4.50
    1624,2026-10-26,P10,Greek yoghurt,2,0.65
    1624,2026-10-26,P09,Granola,1,2.10
    1624,2026-10-26,P04,Whole milk,1,0.15
    1625,2026-10-26,P14,Earl Grey tea,1,2.30
    1625,2026-10-26,DELIVERY,Delivery fee,1,6.95
    1626,2026-10-26,P18,Fig chutney,1,2.20
    1626,2026-10-26,P20,Rioja Reserva,1,6.20
    1626,2026-10-26,P17,Brie de Meaux,1,3.10
    1627,2026-10-26,P04,Whole milk,1,0.15
    1627,2026-10-26,P25,Olive oil,1,4.20
    1627,2026-10-26,P01,Sourdough loaf,1,1.40
    1627,2026-10-26,P19,Oat crackers,1,1.10
    1628,2026-10-27,P27,Burrata,2,2.40
    1629,2026-10-27,P36,Gift box,1,2.60
    1629,2026-10-27,P21,Prosecco,1,4.50
    1629,2026-10-27,P35,Dark chocolate,2,1.35
    1630,2026-10-27,P10,Greek yoghurt,3,0.65
    1630,2026-10-27,DELIVERY,Delivery fee,1,6.95
    1631,2026-10-27,P22,Tagliatelle,2,1.30
    1632,2026-10-27,P27,Burrata,2,2.40
    1632,2026-10-27,DELIVERY,Delivery fee,1,6.95
    1633,2026-10-27,P28,Vine tomatoes,2,0.50
    1633,2026-10-27,P38,Bananas,1,-0.10
    1633,2026-10-27,P33,Bagels,1,0.95
    1633,2026-10-27,DELIVERY,Delivery fee,1,6.95
    1634,2026-10-27,P38,Bananas,1,-0.10
    1634,2026-10-27,P14,Earl Grey tea,1,2.30
    1634,2026-10-27,P32,Smoked salmon,2,3.90
    1634,2026-10-27,P06,Salted butter,1,0.70
    1634,2026-10-27,P34,Cream cheese,1,0.60
    1634,2026-10-27,P33,Bagels,1,0.95
    1635,2026-10-27,P04,Whole milk,1,0.15
    1635,2026-10-27,P35,Dark chocolate,3,1.35
    1636,2026-10-27,P25,Olive oil,1,4.20
    1637,2026-10-27,P15,Shortbread,2,1.50
    1638,2026-10-27,P10,Greek yoghurt,3,0.65
    1638,2026-10-27,P14,Earl Grey tea,2,2.30
    1639,2026-10-28,P14,Earl Grey tea,2,2.30
    1639,2026-10-28,P02,Baguette,3,0.60
    1639,2026-10-28,P03,Butter croissant,4,0.75
    1639,2026-10-28,P15,Shortbread,1,1.50
    1639,2026-10-28,P06,Salted butter,1,0.70
    1640,2026-10-28,P11,Espresso beans,1,4.80
    1640,2026-10-28,P03,Butter croissant,2,0.75
    1640,2026-10-28,P32,Smoked salmon,1,3.90
    1640,2026-10-28,P01,Sourdough loaf,1,1.40
    1640,2026-10-28,P04,Whole milk,3,0.15
    1640,2026-10-28,P33,Bagels,1,0.95
    1640,2026-10-28,P34,Cream cheese,1,0.60
    1641,2026-10-28,P33,Bagels,2,0.95
    1641,2026-10-28,P32,Smoked salmon,1,3.90
    1642,2026-10-28,P25,Olive oil,1,4.20
    1642,2026-10-28,DELIVERY,Delivery fee,1,6.95
    1643,2026-10-28,P31,Mozzarella,1,0.85
    1644,2026-10-28,P22,Tagliatelle,1,1.30
    1644,2026-10-28,P24,Parmesan,1,3.40
    1644,2026-10-28,DELIVERY,Delivery fee,1,6.95
    1645,2026-10-28,P09,Granola,2,2.10
    1645,2026-10-28,P31,Mozzarella,3,0.85
    1645,2026-10-28,P25,Olive oil,1,4.20
    1646,2026-10-28,P15,Shortbread,1,1.50
    1646,2026-10-28,P14,Earl Grey tea,1,2.30
    1647,2026-10-28,P18,Fig chutney,1,2.20
    1647,2026-10-28,P17,Brie de Meaux,1,3.10
    1648,2026-10-28,P33,Bagels,2,0.95
    1648,2026-10-28,P32,Smoked salmon,1,3.90
    1649,2026-10-28,P02,Baguette,1,0.60
    1649,2026-10-28,P01,Sourdough loaf,1,1.40
    1650,2026-10-29,P36,Gift box,1,2.60
    1650,2026-10-29,P35,Dark chocolate,1,1.35
    1650,2026-10-29,P21,Prosecco,1,4.50
    1651,2026-10-29,P27,Burrata,1,2.40
    1651,2026-10-29,P25,Olive oil,1,4.20
    1651,2026-10-29,P28,Vine tomatoes,3,0.50
    1652,2026-10-29,P08,Wildflower honey,1,2.90
    1652,2026-10-29,P09,Granola,1,2.10
    1652,2026-10-29,P10,Greek yoghurt,2,0.65
    1653,2026-10-29,P15,Shortbread,1,1.50
    1653,2026-10-29,P01,Sourdough loaf,1,1.40
    1653,2026-10-29,P14,Earl Grey tea,2,2.30
    1653,2026-10-29,P03,Butter croissant,1,0.75
    1654,2026-10-29,P04,Whole milk,2,0.15
    1655,2026-10-29,P32,Smoked salmon,1,3.90
    1656,2026-10-29,P04,Whole milk,1,0.15
    1656,2026-10-29,P15,Shortbread,2,1.50
    1656,2026-10-29,P09,Granola,1,2.10
    1656,2026-10-29,P14,Earl Grey tea,1,2.30
    1657,2026-10-29,P01,Sourdough loaf,1,1.40
    1657,2026-10-29,P01,Sourdough loaf,1,1.40
    1657,2026-10-29,P25,Olive oil,1,4.20
    1657,2026-10-29,P06,Salted butter,1,0.70
    1657,2026-10-29,DELIVERY,Delivery fee,1,6.95
    1658,2026-10-29,P11,Espresso beans,2,4.80
    1658,2026-10-29,P12,Moka pot,1,11.50
    1659,2026-10-29,P08,Wildflower honey,1,2.90
    1659,2026-10-29,P22,Tagliatelle,1,1.30
    1659,2026-10-29,P09,Granola,1,2.10
    1659,2026-10-29,P10,Greek yoghurt,3,0.65
    1660,2026-10-29,P38,Bananas,1,-0.10
    1660,2026-10-29,P09,Granola,1,2.10
    1661,2026-10-29,P14,Earl Grey tea,2,2.30
    1661,2026-10-29,P03,Butter croissant,1,0.75
    1661,2026-10-29,P15,Shortbread,2,1.50
    1662,2026-10-29,P35,Dark chocolate,1,1.35
    1662,2026-10-29,P36,Gift box,1,2.60
    1662,2026-10-29,P21,Prosecco,1,4.50
    1663,2026-10-30,P32,Smoked salmon,1,3.90
    1663,2026-10-30,P33,Bagels,1,0.95
    1664,2026-10-30,P09,Granola,1,2.10
    1664,2026-10-30,P10,Greek yoghurt,2,0.65
    1665,2026-10-30,P17,Brie de Meaux,1,3.10
    1665,2026-10-30,P21,Prosecco,1,4.50
    1665,2026-10-30,P20,Rioja Reserva,1,6.20
    1665,2026-10-30,P35,Dark chocolate,1,1.35
    1665,2026-10-30,P19,Oat crackers,1,1.10
    1666,2026-10-30,P02,Baguette,2,0.60
    1666,2026-10-30,P03,Butter croissant,1,0.75
    1666,2026-10-30,P03,Butter croissant,1,0.75
    1666,2026-10-30,P10,Greek yoghurt,3,0.65
    1666,2026-10-30,P35,Dark chocolate,1,1.35
    1666,2026-10-30,P27,Burrata,1,2.40
    1667,2026-10-30,P31,Mozzarella,1,0.85
    1668,2026-10-30,P05,Free-range eggs,1,0.55
    1668,2026-10-30,P18,Fig chutney,1,2.20
    1668,2026-10-30,P17,Brie de Meaux,1,3.10
    1668,2026-10-30,P20,Rioja Reserva,1,6.20
    1668,2026-10-30,P19,Oat crackers,1,1.10
    1669,2026-10-30,P33,Bagels,1,0.95
    1669,2026-10-30,P34,Cream cheese,1,0.60
    1669,2026-10-30,P32,Smoked salmon,1,3.90
    1669,2026-10-30,DELIVERY,Delivery fee,1,6.95
    1670,2026-10-30,P09,Granola,1,2.10
    1670,2026-10-30,P25,Olive oil,1,4.20
    1671,2026-10-30,P14,Earl Grey tea,1,2.30
    1671,2026-10-30,P15,Shortbread,2,1.50
    1672,2026-10-30,P15,Shortbread,1,1.50
    1672,2026-10-30,P14,Earl Grey tea,2,2.30
    1673,2026-10-30,P14,Earl Grey tea,1,2.30
    1673,2026-10-30,P14,Earl Grey tea,1,2.30
    1673,2026-10-30,P03,Butter croissant,2,0.75
    1674,2026-10-30,P03,Butter croissant,3,0.75
    1674,2026-10-30,P26,Balsamic vinegar,1,3.80
    1674,2026-10-30,P09,Granola,1,2.10
    1674,2026-10-30,P10,Greek yoghurt,3,0.65
    1674,2026-10-30,P01,Sourdough loaf,1,1.40
    1675,2026-10-30,P22,Tagliatelle,3,1.30
    1676,2026-10-30,P24,Parmesan,1,3.40
    1676,2026-10-30,P32,Smoked salmon,1,3.90
    1676,2026-10-30,P30,Pizza stone,1,14.00
    1676,2026-10-30,P37,Sparkling water,1,0.30
    1677,2026-10-31,P37,Sparkling water,1,0.30
    1677,2026-10-31,P03,Butter croissant,2,0.75
    1677,2026-10-31,P15,Shortbread,2,1.50
    1677,2026-10-31,P07,Strawberry jam,1,1.60
    1677,2026-10-31,P22,Tagliatelle,1,1.30
    1678,2026-10-31,P02,Baguette,2,0.60
    1678,2026-10-31,P20,Rioja Reserva,1,6.20
    1678,2026-10-31,P18,Fig chutney,1,2.20
    1679,2026-10-31,P32,Smoked salmon,2,3.90
    1679,2026-10-31,P34,Cream cheese,1,0.60
    1679,2026-10-31,P33,Bagels,2,0.95
    1679,2026-10-31,DELIVERY,Delivery fee,1,6.95
    1680,2026-10-31,P18,Fig chutney,1,2.20
    1680,2026-10-31,P17,Brie de Meaux,1,3.10
    1680,2026-10-31,P20,Rioja Reserva,3,6.20
    1680,2026-10-31,P19,Oat crackers,1,1.10
    1680,2026-10-31,DELIVERY,Delivery fee,1,6.95
    1681,2026-10-31,P30,Pizza stone,1,14.00
    1681,2026-10-31,P31,Mozzarella,1,0.85
    1681,2026-10-31,P37,Sparkling water,5,0.30
    1681,2026-10-31,P29,Pizza flour,2,0.90
    1682,2026-10-31,P27,Burrata,1,2.40
    1682,2026-10-31,DELIVERY,Delivery fee,1,6.95
    1683,2026-10-31,P01,Sourdough loaf,1,1.40
    1683,2026-10-31,DELIVERY,Delivery fee,1,6.95
    1684,2026-10-31,P09,Granola,1,2.10
    1684,2026-10-31,DELIVERY,Delivery fee,1,6.95
    1685,2026-10-31,P10,Greek yoghurt,2,0.65
    1685,2026-10-31,P09,Granola,1,2.10
    1686,2026-10-31,P03,Butter croissant,1,0.75
    1686,2026-10-31,P13,Coffee grinder,1,19.00
    1686,2026-10-31,P35,Dark chocolate,1,1.35
    1686,2026-10-31,P12,Moka pot,1,11.50
    1686,2026-10-31,P11,Espresso beans,1,4.80
    1687,2026-10-31,P22,Tagliatelle,1,1.30
    1687,2026-10-31,P23,Basil pesto,1,1.90
    1687,2026-10-31,P24,Parmesan,1,3.40
    1688,2026-10-31,P04,Whole milk,2,0.15
    1689,2026-10-31,P33,Bagels,1,0.95
    1689,2026-10-31,P32,Smoked salmon,2,3.90
    1690,2026-10-31,P03,Butter croissant,1,0.75
    1691,2026-10-31,P17,Brie de Meaux,1,3.10
    1691,2026-10-31,P20,Rioja Reserva,1,6.20
    1691,2026-10-31,P18,Fig chutney,1,2.20
    1691,2026-10-31,P17,Brie de Meaux,1,3.10
    1692,2026-10-31,P34,Cream cheese,1,0.60
    1692,2026-10-31,P32,Smoked salmon,1,3.90
    1692,2026-10-31,P33,Bagels,2,0.95
    1693,2026-10-31,P22,Tagliatelle,1,1.30
    1693,2026-10-31,P02,Baguette,2,0.60
    1693,2026-10-31,P14,Earl Grey tea,1,2.30
    1693,2026-10-31,DELIVERY,Delivery fee,1,6.95
    1694,2026-10-31,P27,Burrata,2,2.40
    1694,2026-10-31,P37,Sparkling water,2,0.30
    1694,2026-10-31,P28,Vine tomatoes,1,0.50
    1695,2026-10-31,P07,Strawberry jam,1,1.60
    1695,2026-10-31,P02,Baguette,2,0.60
    1696,2026-11-01,P05,Free-range eggs,1,0.55
    1697,2026-11-01,P35,Dark chocolate,3,1.35
    1698,2026-11-01,P25,Olive oil,1,4.20
    1698,2026-11-01,P28,Vine tomatoes,1,0.50
    1698,2026-11-01,P33,Bagels,1,0.95
    1698,2026-11-01,P27,Burrata,1,2.40
    1699,2026-11-01,P03,Butter croissant,2,0.75
    1699,2026-11-01,P18,Fig chutney,1,2.20
    1699,2026-11-01,P17,Brie de Meaux,1,3.10
    1699,2026-11-01,P20,Rioja Reserva,1,6.20
    1700,2026-11-01,P15,Shortbread,1,1.50
    1700,2026-11-01,P38,Bananas,1,-0.10
    1700,2026-11-01,P03,Butter croissant,4,0.75
    1701,2026-11-01,P35,Dark chocolate,1,1.35
    1702,2026-11-01,P20,Rioja Reserva,2,6.20
    1702,2026-11-01,P19,Oat crackers,1,1.10
    1702,2026-11-01,P18,Fig chutney,1,2.20
    1702,2026-11-01,P17,Brie de Meaux,1,3.10
    1703,2026-11-01,P08,Wildflower honey,1,2.90
    1703,2026-11-01,P01,Sourdough loaf,1,1.40
    1703,2026-11-01,P11,Espresso beans,1,4.80
    1703,2026-11-01,P10,Greek yoghurt,1,0.65
    1703,2026-11-01,P09,Granola,1,2.10
    1703,2026-11-01,P21,Prosecco,2,4.50
    1703,2026-11-01,P17,Brie de Meaux,1,3.10
    1704,2026-11-01,P14,Earl Grey tea,1,2.30
    1704,2026-11-01,P15,Shortbread,1,1.50
    1705,2026-11-01,P06,Salted butter,2,0.70
    1705,2026-11-01,P02,Baguette,2,0.60
    1705,2026-11-01,P17,Brie de Meaux,1,3.10
    1705,2026-11-01,P19,Oat crackers,1,1.10
    1706,2026-11-01,P36,Gift box,1,2.60
    1706,2026-11-01,P35,Dark chocolate,2,1.35
    1706,2026-11-01,P21,Prosecco,2,4.50
    1706,2026-11-01,P19,Oat crackers,1,1.10
    1707,2026-11-01,P03,Butter croissant,2,0.75
    1707,2026-11-01,P09,Granola,2,2.10
