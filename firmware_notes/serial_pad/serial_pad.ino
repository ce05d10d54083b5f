// One serial pad: an Arduino and an RC522. See ../serial-pad.md.
// It prints the tags that lie on it, at each change and twice a second:
//   {"lying":["5A17C39E"]}   or   {"lying":[]}
#include <MFRC522.h>
#include <SPI.h>

const byte SELECT_PIN = 10, RESET_PIN = 9;
const byte MOST_TAGS = 3;
const unsigned long REPORT_EVERY_MS = 500, FIELD_SETTLES_MS = 5;

struct Lying {
  byte count;
  MFRC522::Uid tags[MOST_TAGS];
};

MFRC522 chip(SELECT_PIN, RESET_PIN);
Lying reported;
unsigned long reportedAt;

// Dropping the field wakes the tags that the last look has halted.
void renewTheField() {
  const byte ANTENNA_ON = 0x03;
  // A sag in the supply resets the chip, which leaves its antenna off.
  if ((chip.PCD_ReadRegister(MFRC522::TxControlReg) & ANTENNA_ON) != ANTENNA_ON) {
    chip.PCD_Init();
  }
  chip.PCD_AntennaOff();
  delay(FIELD_SETTLES_MS);
  chip.PCD_AntennaOn();
  delay(FIELD_SETTLES_MS);
}

// Each tag is halted once it is read, so that the next can answer.
void look(Lying &lying) {
  renewTheField();
  while (lying.count < MOST_TAGS && chip.PICC_IsNewCardPresent()) {
    MFRC522::Uid tag = {};
    if (chip.PICC_Select(&tag) != MFRC522::STATUS_OK) return;
    lying.tags[lying.count++] = tag;
    chip.PICC_HaltA();
  }
}

void printUid(const MFRC522::Uid &tag) {
  Serial.print("\"");
  for (byte at = 0; at < tag.size; at++) {
    Serial.print(tag.uidByte[at] >> 4, HEX);
    Serial.print(tag.uidByte[at] & 0x0F, HEX);
  }
  Serial.print("\"");
}

void report(const Lying &lying) {
  Serial.print("{\"lying\":[");
  for (byte at = 0; at < lying.count; at++) {
    if (at > 0) Serial.print(",");
    printUid(lying.tags[at]);
  }
  Serial.println("]}");
  reported = lying;
  reportedAt = millis();
}

void setup() {
  Serial.begin(9600);
  SPI.begin();
  chip.PCD_Init();
}

void loop() {
  Lying lying = {};
  look(lying);
  bool hasChanged = memcmp(&lying, &reported, sizeof lying) != 0;
  if (hasChanged || millis() - reportedAt >= REPORT_EVERY_MS) report(lying);
}
