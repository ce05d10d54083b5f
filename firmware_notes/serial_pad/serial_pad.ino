// One serial pad: an Arduino and an RC522. See ../serial-pad.md.
// It prints what lies on it, at each change and twice a second:
//   {"lying":"5A17C39E"}   or   {"lying":""}
#include <MFRC522.h>
#include <SPI.h>

const byte SELECT_PIN = 10, RESET_PIN = 9;
const unsigned long REPORT_EVERY_MS = 500;
const byte ANTENNA_ON = 0x03;

MFRC522 chip(SELECT_PIN, RESET_PIN);
MFRC522::Uid reported;
unsigned long reportedAt;

// Its size is 0 if no tag answers.
MFRC522::Uid tagOnThePad() {
  // A sag in the supply resets the chip, which leaves its antenna off.
  if ((chip.PCD_ReadRegister(MFRC522::TxControlReg) & ANTENNA_ON) != ANTENNA_ON) {
    chip.PCD_Init();
  }
  MFRC522::Uid tag = {};
  byte answer[2], answerSize = sizeof answer;
  // A resting tag was halted by the last look, so only a wake-up finds it.
  MFRC522::StatusCode woken = chip.PICC_WakeupA(answer, &answerSize);
  if (woken != MFRC522::STATUS_OK && woken != MFRC522::STATUS_COLLISION) return tag;
  if (chip.PICC_Select(&tag) != MFRC522::STATUS_OK) tag.size = 0;
  chip.PICC_HaltA();
  return tag;
}

void report(const MFRC522::Uid &tag) {
  Serial.print("{\"lying\":\"");
  for (byte at = 0; at < tag.size; at++) {
    Serial.print(tag.uidByte[at] >> 4, HEX);
    Serial.print(tag.uidByte[at] & 0x0F, HEX);
  }
  Serial.println("\"}");
  reported = tag;
  reportedAt = millis();
}

void setup() {
  Serial.begin(9600);
  SPI.begin();
  chip.PCD_Init();
}

void loop() {
  MFRC522::Uid tag = tagOnThePad();
  bool isSame = tag.size == reported.size && !memcmp(tag.uidByte, reported.uidByte, tag.size);
  if (!isSame || millis() - reportedAt >= REPORT_EVERY_MS) report(tag);
}
